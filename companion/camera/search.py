"""Decides which of the cameras to try next. A name says nothing of where a camera points, so none is judged by it."""

from companion.camera.devices import Device
from companion.camera.source import USE_BROWSER, CameraError
from companion.messages import joined, msg

Arrivals = dict[str, int]  # for each camera that is plugged in, a number that is higher the later it came


class NoCameraError(CameraError):
    """There is no camera at all, and none was asked for."""


class Search:
    def __init__(
        self, asked: str | None = None, remembered: str | None = None, arrivals: Arrivals | None = None
    ) -> None:
        """`asked` is a name, part of one or a number; without it any camera will do. `arrivals` is kept up to date."""
        self._asked, self._remembered = asked, remembered
        self._arrivals = {} if arrivals is None else arrivals
        self._just_arrived: set[str] = set()
        self._devices: list[Device] = []
        self._tried: Device | None = None
        self._tries = 0
        self._in_use: str | None = None
        self._passed_over: set[str] = set()
        self._still: set[str] = set()

    def pick(self, devices: list[Device]) -> Device:
        self._notice(devices)
        candidates = self._candidates()
        if not candidates:
            raise self._missing()
        # Better to say that the likeliest is busy than to turn to a camera that faces the room.
        likeliest = [device for device in candidates if self._rank(device) == self._rank(candidates[0])]
        self._tried = likeliest[self._tries % len(likeliest)]
        self._tries += 1
        return self._tried

    def worked(self) -> None:
        """The last pick gave pictures. If it is unplugged, wait for it or a new one: the rest face elsewhere."""
        if self._tried:
            self._in_use, self._tries = self._tried.name, 0
            self._still.discard(self._in_use)
            self._passed_over = {device.name for device in self._devices} - {self._in_use}

    def shows_a_still(self) -> None:
        """The last pick has only ever repeated one picture, as a virtual camera does without its program."""
        if self._tried:
            self._still.add(self._tried.name)

    def has_worked(self, name: str) -> bool:
        return name == self._in_use

    @property
    def is_second_best(self) -> bool:
        """Whether a better camera than the last pick may yet be plugged in."""
        return self._asked is None and self._tried is not None and self._tried.name != self._remembered

    def sees_better(self, devices: list[Device]) -> bool:
        self._notice(devices)
        best, tried = self._candidates()[:1], self._tried
        return bool(best and tried and tried.name in self._arrivals and self._rank(best[0]) < self._rank(tried))

    def sees_a_new_one(self, devices: list[Device]) -> bool:
        """Whether a camera has been plugged in since the last run."""
        self._notice(devices)
        return any(device.name in self._just_arrived for device in devices)

    def _notice(self, devices: list[Device]) -> None:
        before, names = {device.name for device in self._devices}, {device.name for device in devices}
        self._devices = devices
        self._still &= names
        # When the camera in use has been away too, the computer may have slept, and all come back in any order.
        if self._in_use is None or self._in_use in names & before:
            for gone in self._arrivals.keys() - names:
                del self._arrivals[gone]
                self._passed_over.discard(gone)
        new = names - self._arrivals.keys()
        if self._arrivals:
            self._just_arrived |= new
        self._arrivals.update(dict.fromkeys(new, max(self._arrivals.values(), default=-1) + 1))

    def _rank(self, device: Device) -> tuple[int, ...]:
        """Lowest is best."""
        same_hardware = [other for other in self._devices if device.usb_id and other.usb_id == device.usb_id]
        return (
            device.name != self._remembered,
            not device.ways,
            device.name in self._still,
            device.usb_id is None,
            -self._arrivals[device.name],
            not device.removable,
            device in same_hardware[1:],  # such as the infrared half of a laptop's camera
        )

    def _candidates(self) -> list[Device]:
        devices = self._devices
        if self._asked is None:
            # Among equals the highest number goes first, since a laptop's own camera is usually number 0.
            left = [device for device in devices if device.name not in self._passed_over]
            return sorted(left, key=lambda device: (self._rank(device), -device.number))
        if self._in_use:
            return [device for device in devices if device.name == self._in_use]
        if self._asked.isdecimal():
            return [device for device in devices if device.number == int(self._asked)]
        asked = self._asked.casefold()
        exact = [device for device in devices if device.name.casefold() == asked]
        return exact or [device for device in devices if asked in device.name.casefold()]

    def _missing(self) -> CameraError:
        if self._in_use:
            return CameraError(msg("{camera} is unplugged. Plug it in again, or type the throws.", camera=self._in_use))
        if self._asked is None:
            return NoCameraError(joined([msg("No camera found. Plug one in, or type the throws."), USE_BROWSER]))
        missing = msg('There is no camera "{camera}".', camera=self._asked)
        if not self._devices:
            return CameraError(joined([missing, msg("Plug it in, or type the throws.")]))
        others = ", ".join(f"{device.name} ({device.number})" for device in self._devices)
        return CameraError(joined([missing, msg("Plug it in, or choose one of these: {cameras}.", cameras=others)]))
