"""Todos as the window lays them out: in groups, and with subtasks under their parents."""
