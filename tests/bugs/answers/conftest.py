from tests.support.sample_bugs import load

__all__ = ["load"]
