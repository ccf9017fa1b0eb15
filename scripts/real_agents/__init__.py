"""The real Claude Code, Codex and Gemini CLI at work, with a script in place of the model."""
