from tests.support.server import module_variables, server, shared_server

__all__ = ["module_variables", "server", "shared_server"]
