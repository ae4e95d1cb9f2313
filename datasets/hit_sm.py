from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Literal
from urllib.parse import quote

import numpy as np

from harness.data.dataset import Dataset, Download, Recording, Signal
from harness.data.readers.matlab import mat_variables
from harness.registry import register

from ._listed import listed_download
from .cwru import ORDERS_6205

RIGS = {"self-built": "Self-built dataset", "spectraquest": "SpectraQuest MFS dataset"}
CLASSES = ("Normal", "IR2", "IR5", "IR8", "OR2", "OR5", "OR8")
LOCATIONS = {"No": "normal", "IR": "inner", "OR": "outer"}
COMMIT = "12e46cd1b4a40f396c2bd6e245be5bafe18b1989"


@register("dataset", "hit_sm")
class HitSm(Dataset):
    """Harbin Institute of Technology: two rigs, seven classes, at 600, 900 and 1200 r/min."""

    catalogue_fields = ("rig",)
    title = "HIT-SM"
    licence = "no formal licence; cite the paper"
    citation = "Wang et al., Measurement Science and Technology 33, 105109, 2022"
    homepage = "https://github.com/hitwzc/Bearing-datasets"

    rig: Literal["self-built", "spectraquest"] = "self-built"

    def catalogue(self) -> Iterator[Recording]:
        for rpm, name in product((600, 900, 1200), CLASSES):
            yield Recording(
                self,
                f"{RIGS[self.rig]}/{name}_{rpm}.mat",
                condition=str(rpm),
                label=name.replace("Normal", "normal"),
                rate=51_200,
                location=LOCATIONS[name[:2]],
                bearing=f"{self.rig}-{name}",
                rpm=rpm,
                orders=ORDERS_6205,
            )

    def read(self, recording: Recording, path: Path) -> Signal:
        # The variable's name follows no rule, but there is only one.
        vectors = [value for value in mat_variables(path).values() if np.size(value) > 1]
        if len(vectors) != 1:
            raise ValueError(f"expected one signal, found {len(vectors)}")
        return np.asarray(vectors[0])

    def downloads(self, recording: Recording) -> list[Download]:
        url = f"https://raw.githubusercontent.com/hitwzc/Bearing-datasets/{COMMIT}/"
        return [listed_download("hit_sm", recording.file, url + quote(recording.file))]
