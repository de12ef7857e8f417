"""The probability lab: experiments with real dice, their exact theory, and simulations to set beside them."""
