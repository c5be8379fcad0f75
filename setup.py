"""The compiled modules. Metadata is in setup.cfg."""

from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Without fused multiply-adds, every kernel on every CPU gives the same bits.
FLAGS = ["-O3", "-ffp-contract=off", "-fno-trapping-math", "-fno-math-errno"]


def extension(pyx: Path) -> Extension:
    """A Cython module, with the C sources in the folder `src` beside it."""
    folder = pyx.parent / "src"
    return Extension(
        ".".join(pyx.with_suffix("").parts),
        [pyx.as_posix(), *sorted(path.as_posix() for path in folder.glob("*.c"))],
        depends=sorted(path.as_posix() for path in folder.glob("*.h")),
        include_dirs=[folder.as_posix()],
        extra_compile_args=FLAGS,
    )


class BuildBesideSources(build_ext):
    """Python started in a checkout imports the checkout, so that needs the compiled modules too."""

    def run(self) -> None:
        self.parallel = self.parallel or True  # on every core
        super().run()
        self.copy_extensions_to_source()


setup(
    cmdclass={"build_ext": BuildBesideSources},
    ext_modules=cythonize(
        [extension(pyx) for pyx in sorted(Path("spacy_mcws").rglob("*.pyx"))],
        build_dir="build/cython",
        language_level=3,
    ),
)
