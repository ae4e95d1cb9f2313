from collections.abc import Iterator
from itertools import product
from pathlib import Path

from pydantic import Field

from harness.data.dataset import Dataset, Download, Orders, Recording, Signal
from harness.data.readers.matlab import mat_variable
from harness.registry import register

from ._listed import file_list, listed_download

CONDITIONS = ("N15_M07_F10", "N09_M07_F10", "N15_M01_F10", "N15_M07_F04")
LOCATIONS = {"K0": "normal", "KA": "outer", "KI": "inner", "KB": "inner+outer"}
# These are of another make, with a smaller pitch, as the `bearing-datasets` package lists them.
NARROW = ("KA04", "KA15", "KB24", "KB27", "KI16", "KI21")
CORRUPT = "N15_M01_F10_KA08_2.mat"  # In the official archive.


@register("dataset", "paderborn")
class Paderborn(Dataset):
    """Paderborn University: 32 bearings with artificial or real damage, in four conditions."""

    catalogue_fields = ("repeats",)
    title = "Paderborn"
    licence = "CC BY-NC 4.0 (no commercial use)"
    citation = "Lessmeier, Kimotho, Zimmer and Sextro, PHM Society European Conference, 2016"
    homepage = "https://groups.uni-paderborn.de/kat/BearingDataCenter"

    repeats: int = Field(20, ge=1, le=20)

    def catalogue(self) -> Iterator[Recording]:
        codes = [name.removesuffix(".rar") for name in file_list("paderborn")]
        for condition, code, repeat in product(CONDITIONS, codes, range(1, self.repeats + 1)):
            if (name := f"{condition}_{code}_{repeat}.mat") != CORRUPT:
                yield Recording(
                    self,
                    f"{code}/{name}",
                    condition=condition,
                    label=LOCATIONS[code[:2]],
                    rate=64_000,
                    location=LOCATIONS[code[:2]],
                    bearing=code,
                    rpm=100 * int(condition[1:3]),
                    load=condition[4:],
                    orders=Orders.from_geometry(8, 6.75, 28.55 if code in NARROW else 29.05),
                    channel="vibration_1",
                )

    def read(self, recording: Recording, path: Path) -> Signal:
        for channel in mat_variable(path, path.stem)["Y"]:
            if channel["Name"] == recording.channel:
                signal: Signal = channel["Data"]
                return signal
        raise ValueError(f"it has no channel {recording.channel}")

    def downloads(self, recording: Recording) -> list[Download]:
        archive = f"{recording.bearing}.rar"
        return [listed_download("paderborn", archive, f"{self.homepage}/{archive}")]
