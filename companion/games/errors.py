from companion.messages import Illegal, Malformed

__all__ = ["Illegal", "Malformed"]
