"""The Merkle tree of RFC 9162, on SHA-256.

A subtree is named by the `range` of its leaves. A proof is the hashes of a list of subtrees, which
follows from the indexes alone. So making a proof and checking one share that list.
"""

import hashlib
from collections.abc import Callable, Sequence

# Gives a subtree's hash if that is known without hashing its two halves.
Known = Callable[[range], bytes | None]

EMPTY_ROOT = hashlib.sha256(b"").digest()


def leaf_hash(leaf: bytes) -> bytes:
    return hashlib.sha256(b"\x00" + leaf).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return hashlib.sha256(b"\x01" + left + right).digest()


def halves(leaves: range) -> tuple[range, range]:
    """Splits two or more leaves after the largest power of two that leaves some over."""
    middle = 1 << ((len(leaves) - 1).bit_length() - 1)
    return leaves[:middle], leaves[middle:]


def subtree_hash(leaves: range, known: Known) -> bytes:
    """Returns a subtree's hash. `known` must give the hash of any single leaf that it needs."""
    if not leaves:
        return EMPTY_ROOT
    return known(leaves) or node_hash(*(subtree_hash(half, known) for half in halves(leaves)))


def root_of(leaf_hashes: Sequence[bytes]) -> bytes:
    """Returns the root of the tree that has these leaves."""

    def known(leaves: range) -> bytes | None:
        return leaf_hashes[leaves.start] if len(leaves) == 1 else None

    return subtree_hash(range(len(leaf_hashes)), known)


def inclusion_path(index: int, size: int) -> list[range]:
    """Returns the subtrees that prove a leaf to be in a tree. Needs `0 <= index < size`."""
    path, leaves = list[range](), range(size)
    while len(leaves) > 1:
        left, right = halves(leaves)
        leaves, sibling = (left, right) if index in left else (right, left)
        path.insert(0, sibling)
    return path


def consistency_path(old_size: int, size: int) -> list[range]:
    """Returns the subtrees that prove a tree to extend an older one. Needs `old_size <= size`."""
    if old_size == 0:
        return []
    path, leaves = list[range](), range(size)
    while leaves.stop != old_size:
        left, right = halves(leaves)
        leaves, sibling = (left, right) if old_size <= left.stop else (right, left)
        path.insert(0, sibling)
    # The checker already has the old root.
    return path if leaves.start == 0 else [leaves, *path]


def includes(root: bytes, size: int, index: int, leaf: bytes, hashes: Sequence[bytes]) -> bool:
    """Whether `hashes` prove that the tree has this leaf at this index."""
    if not 0 <= index < size or len(hashes) != len(path := inclusion_path(index, size)):
        return False
    known = {range(index, index + 1): leaf_hash(leaf), **dict(zip(path, hashes, strict=True))}
    return _are_hashes(hashes) and subtree_hash(range(size), known.get) == root


def subtrees_shown(
    size: int, index: int, leaf: bytes, hashes: Sequence[bytes]
) -> dict[range, bytes]:
    """Returns every subtree whose hash follows from a valid proof of inclusion."""
    subtree = range(index, index + 1)
    shown = {subtree: leaf_hash(leaf)}
    for sibling, digest in zip(inclusion_path(index, size), hashes, strict=True):
        shown[sibling] = digest
        subtree = range(min(subtree.start, sibling.start), max(subtree.stop, sibling.stop))
        shown[subtree] = subtree_hash(subtree, shown.get)
    return shown


def extends(
    root: bytes, size: int, old_root: bytes, old_size: int, hashes: Sequence[bytes]
) -> bool:
    """Whether `hashes` prove that the tree starts with all the leaves of the older one."""
    if not 0 <= old_size <= size or len(hashes) != len(path := consistency_path(old_size, size)):
        return False
    if old_size == 0:
        return old_root == EMPTY_ROOT and (size > 0 or root == EMPTY_ROOT)
    known = dict(zip(path, hashes, strict=True))
    if sum(map(len, path)) < size:
        known[range(old_size)] = old_root
    return _are_hashes([*known.values()]) and (old_root, root) == (
        subtree_hash(range(old_size), known.get),
        subtree_hash(range(size), known.get),
    )


def _are_hashes(hashes: Sequence[bytes]) -> bool:
    return all(len(each) == len(EMPTY_ROOT) for each in hashes)
