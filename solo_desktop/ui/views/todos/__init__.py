"""The Todos view: list, board, graph and the open todo."""
