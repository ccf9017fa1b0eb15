"""The search index. How text is cut and reduced is stored, so changing it needs a migration."""
