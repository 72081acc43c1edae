"""The whole build: make what changed, beside the last good site, and then put it in place."""

from collections.abc import Callable
from typing import NamedTuple

from mythwright.cache import digest
from mythwright.site.output import OutputFolder, Stamp
from mythwright.site.publication import Publication
from mythwright.workers import spread

Record = tuple[bytes, dict[str, Stamp]]  # a product's signature, and the files that it left


class Built(NamedTuple):
    pages: int
    written: int


def build(publication: Publication, output: OutputFolder, meanwhile: Callable[[], None]) -> Built:
    record_name = f"site-{digest(bytes(output.path)).hex()}"
    last: dict[str, Record] = publication.cache.read(record_name) or {}
    jobs = list(publication.jobs)
    try:
        output.begin()
        work = len(jobs) + 30 * len(publication.edition.media)
        done = spread(_do, (publication, output, last), jobs, work, "Writing", meanwhile)
        records = {name: record for made, _ in done for name, record in made.items()}
        staged = [name for _, names in done for name in names]
        files = {name for _, stamps in records.values() for name in stamps}
        output.finish(files, staged)
    finally:
        output.clean_up()
    if records != last:
        publication.cache.write(record_name, records)
    return Built(sum(name.endswith(".html") for name in files), len(staged))


def _do(shared: tuple[Publication, OutputFolder, dict[str, Record]], job: str) -> tuple[dict[str, Record], list[str]]:
    publication, output, last = shared
    records, staged = {}, []
    for name, signature, make in publication.jobs[job]():
        record = last.get(name)
        if not record or record[0] != signature or not all(map(output.is_intact, record[1], record[1].values())):
            record = signature, {}
            for file, data in make().items():
                record[1][file], is_new = output.stage(file, data)
                staged += [file] * is_new
        records[name] = record
    return records, staged
