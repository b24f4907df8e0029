"""Model servers, behind one Protocol."""
