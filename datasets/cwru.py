from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from harness.data.dataset import Dataset, Download, Orders, Recording, Signal
from harness.data.readers.matlab import mat_variable
from harness.registry import register

from ._listed import file_list, listed_download

# The drive end's 6205 bearing.
ORDERS_6205 = Orders(inner=5.4152, outer=3.5848, ball=4.7135)
LOCATIONS = {"normal": "normal", "B": "ball", "IR": "inner", "OR": "outer"}


@register("dataset", "cwru")
class Cwru(Dataset):
    """Case Western Reserve University: ten classes of drive-end bearing at loads of 0 to 3 hp."""

    catalogue_fields = ("rate", "channel")
    title = "CWRU"
    licence = "no formal licence; credit the source"
    citation = "Case Western Reserve University Bearing Data Center"
    homepage = "https://engineering.case.edu/bearingdatacenter"

    rate: Literal[12000, 48000] = 12000
    channel: Literal["DE", "FE", "BA"] = "DE"

    def catalogue(self) -> Iterator[Recording]:
        for name, row in file_list("cwru").items():
            # The normal files exist at 48 kHz only, and are resampled to sit beside the faults.
            if int(row["rate"]) == self.rate or row["class"] == "normal":
                yield Recording(
                    self,
                    name,
                    condition=row["load"],
                    label=row["class"],
                    rate=int(row["rate"]),
                    location=LOCATIONS[row["class"].rstrip("0123456789")],
                    bearing=row["class"],
                    rpm=int(row["rpm"]),
                    load=f"{row['load']} hp",
                    orders=ORDERS_6205,
                    channel=self.channel,
                )

    def read(self, recording: Recording, path: Path) -> Signal:
        # By name, since some files also hold another file's variables. 174 is misnamed inside.
        number = 173 if path.stem == "174" else int(path.stem)
        signal: Signal = mat_variable(path, f"X{number:03}_{recording.channel}_time")
        return signal

    def downloads(self, recording: Recording) -> list[Download]:
        url = f"https://engineering.case.edu/sites/default/files/{recording.file}"
        return [listed_download("cwru", recording.file, url)]
