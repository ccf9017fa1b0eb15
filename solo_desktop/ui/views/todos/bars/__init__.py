"""The bars above the todos: the header with its filters, Add a todo, and bulk actions."""
