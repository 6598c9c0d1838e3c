#!/usr/bin/env python3
"""Compiles the programs for described devices with their vendors' compilers, and prints each fault.

A fault is an error, more local memory than the device has, a spill, or poor occupancy.
"""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

INTEL = ("skl", "tgllp", "dg2-g10", "pvc")
CLANG_OPTIONS = ("-x", "cl", "-w")
AMD_BITCODE = "/usr/lib/x86_64-linux-gnu/amdgcn/bitcode"
# With fewer on each SIMD, a compute unit has little to do while it waits for memory.
LEAST_WAVES = 2


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)


def language_of(source: Path) -> str:
    has_sub_groups = '"parts/sub_groups.cl"' in source.read_text()
    return "-cl-std=CL2.0" if has_sub_groups else "-cl-std=CL1.2"


def amd_faults(source: Path, device: str, local_bytes: int) -> Iterator[str]:
    log = output_of(
        *("clang-19", *CLANG_OPTIONS, language_of(source)),
        *("-O3", "-target", "amdgcn-amd-amdhsa", f"-mcpu={device}"),
        *(f"--rocm-device-lib-path={AMD_BITCODE}", "-Rpass-analysis=kernel-resource-usage"),
        *("-S", source, "-o", source.with_suffix(".s")),
    )
    reports = log.split("Function Name: ")[1:]
    if not reports:
        yield "the compiler reported on no kernel"
    for report in reports:
        kernel = report.split()[0]
        usage = {key: int(value) for key, value in re.findall(r"remark: +([^:]+): (\d+)", report)}
        if (used := usage["LDS Size [bytes/block]"]) > local_bytes:
            yield f"{kernel} takes {used} bytes of local memory"
        if spilled := usage["VGPRs Spill"]:
            yield f"{kernel} spills {spilled} registers"
        if (waves := usage["Occupancy [waves/SIMD]"]) < LEAST_WAVES:
            yield f"{kernel} leaves {waves} wave for each SIMD, with {used} bytes of local memory"


def intel_faults(source: Path, device: str) -> Iterator[str]:
    log = output_of(
        *("ocloc", "compile", "-file", source, "-device", device),
        *("-options", language_of(source), "-out_dir", source.parent),
    )
    yield from (line.strip() for line in log.splitlines() if " spilled " in line)


def check_spirv(source: Path) -> None:
    bitcode, module = source.with_suffix(".bc"), source.with_suffix(".spv")
    output_of(
        *(
            "clang-15",
            *CLANG_OPTIONS,
            language_of(source),
            "-O0",
            "-target",
            "spir64",
            "-emit-llvm",
        ),
        *("-Xclang", "-no-opaque-pointers", "-c", source, "-o", bitcode),
    )
    output_of("llvm-spirv-15", "--spirv-max-version=1.3", bitcode, "-o", module)
    output_of("spirv-val", "--target-env", "spv1.3", module)


def faults_of(source: Path, device: str, local_bytes: int) -> list[str]:
    try:
        if device.startswith("gfx"):
            return list(amd_faults(source, device, local_bytes))
        if device in INTEL:
            return list(intel_faults(source, device))
        check_spirv(source)
        return []
    except subprocess.CalledProcessError as failure:
        return [f"{failure.cmd[0]} failed:\n{failure.output}"]


def check_device(writer: Path, device: str, local_bytes: int) -> bool:
    with TemporaryDirectory() as folder:
        subprocess.run([writer, device, folder], check=True)
        sources = sorted(Path(folder).glob("*.cl"))
        faults = [
            f"  {source.name}: {fault}"
            for source in sources
            for fault in faults_of(source, device, local_bytes)
        ]
    print("\n".join([f"{device}: {len(sources)} programs, {len(faults)} faults", *faults]))
    return len(sources) > 0 and not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("writer", type=Path, help="the program histocl-programs")
    parser.add_argument("devices", nargs="*", help="by default all that it lists")
    given = parser.parse_args()
    lines = map(str.split, output_of(given.writer).splitlines())
    local_bytes = {name: int(size) for name, size in lines}
    if unknown := set(given.devices) - set(local_bytes):
        parser.error(f"{', '.join(sorted(unknown))} is not among {', '.join(local_bytes)}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(
            lambda device: check_device(given.writer, device, local_bytes[device]),
            given.devices or local_bytes,
        )
        return 0 if all(list(results)) else 1


if __name__ == "__main__":
    sys.exit(main())
