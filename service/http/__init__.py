"""What every request goes through: authentication, limits, bodies, errors and headers."""
