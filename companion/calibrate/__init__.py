"""Optional camera set-up: the throwing area, the printable mat, advice from measurements, and test throws."""
