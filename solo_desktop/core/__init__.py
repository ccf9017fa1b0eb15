"""Every rule of the product. The window, the tools and the command line only call it."""
