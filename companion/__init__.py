"""Dice Companion. Every Python module here is internal: see the README for what is public."""

import os

# Importing ONNX Runtime would save a device id in the home folder and send events to Microsoft. Only this variable
# stops all of that, and only if it is set first. Every entry point runs this file before any other.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
