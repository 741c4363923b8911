"""Seeded scenes with known outcomes, and a judge that works on any engine."""
