"""The window around the views: its life, navigation, sidebar, palette and tray."""
