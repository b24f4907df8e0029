"""Questions with known answers, and the sample project that they are about."""
