"""Each module measures one thing on several engines, and prints it as Markdown."""
