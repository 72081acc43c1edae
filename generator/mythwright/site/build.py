"""The whole build: make what changed, beside the last good site, and then put it in place."""

from collections.abc import Callable
from typing import NamedTuple

from mythwright.cache import digest
from mythwright.site.output import OutputFolder, Stamp
from mythwright.site.publication import Publication
from mythwright.workers import spread

Products = dict[str, tuple[bytes, dict[str, Stamp]]]  # by name: its signature, and the files that it left
Record = dict[str, tuple[bytes | None, Products]]  # by job: its grounds, and its products
_PICTURE_WORK = 30  # in ordinary pages


class Built(NamedTuple):
    pages: int
    written: int


def build(publication: Publication, output: OutputFolder, meanwhile: Callable[[], None]) -> Built:
    record_name = f"site-{digest(bytes(output.path)).hex()}"
    last: Record = publication.cache.read(record_name) or {}
    grounds = publication.grounds()
    record = {
        job: done
        for job, done in last.items()
        if done[0] and done[0] == grounds.get(job) and all(_is_intact(output, files) for _, files in done[1].values())
    }
    jobs = [job for job in publication.jobs if job not in record]
    try:
        output.begin()
        work = len(jobs) + _PICTURE_WORK * len(publication.edition.media)
        results = spread(_do, (publication, output, last), jobs, work, "Writing", meanwhile)
        record |= {job: (grounds.get(job), products) for job, (products, _) in zip(jobs, results, strict=True)}
        staged = [name for _, names in results for name in names]
        files = {name for _, products in record.values() for _, stamps in products.values() for name in stamps}
        output.finish(files, staged)
    finally:
        output.clean_up()
    if record != last:
        publication.cache.write(record_name, record)
    return Built(sum(name.endswith(".html") for name in files), len(staged))


def _is_intact(output: OutputFolder, files: dict[str, Stamp]) -> bool:
    return all(map(output.is_intact, files, files.values()))


def _do(shared: tuple[Publication, OutputFolder, Record], job: str) -> tuple[Products, list[str]]:
    publication, output, last = shared
    products, staged = {}, []
    for name, signature, make in publication.jobs[job]():
        product = last[job][1].get(name) if job in last else None
        if not product or product[0] != signature or not _is_intact(output, product[1]):
            product = signature, {}
            for file, data in make().items():
                product[1][file], is_new = output.stage(file, data)
                staged += [file] * is_new
        products[name] = product
    return products, staged
