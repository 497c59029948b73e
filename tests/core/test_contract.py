"""Both back ends have what `contract.py` and the API ask of them, under the same signatures."""

import inspect
from importlib import import_module

import pytest


def parameters(function):
    return [(p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()]


def methods(protocol):
    return [name for name, _ in inspect.getmembers(protocol, inspect.isfunction) if name[0] != "_"]


@pytest.mark.parametrize("name", ["Backend", "Engine", "SearchTree", "ReachTree", "FieldTree"])
def test_a_back_end_has_each_method_of_the_contract(gs, name):
    grid, cell = gs.Grid([[0]]), (0, 0)
    instance = {
        "Backend": import_module("gridstar._backend").backend,
        "Engine": grid._engine,
        "SearchTree": grid.search(cell, cell)._tree,
        "ReachTree": grid.reachable(cell, 1)._tree,
        "FieldTree": grid.field([cell])._tree,
    }[name]
    home = getattr(instance, "__name__", type(instance).__module__)
    assert home.startswith("gridstar._core" if gs.BACKEND == "cython" else "gridstar._fallback")
    protocol = getattr(import_module("gridstar._model.contract"), name)
    for method in methods(protocol):
        assert parameters(getattr(instance, method)) == parameters(getattr(protocol, method))[1:]


def test_the_core_exports_what_the_fallback_does(core):
    compiled, plain = import_module("gridstar._core"), import_module("gridstar._fallback")
    assert compiled.__all__ == plain.__all__
    assert parameters(compiled.astar) == parameters(plain.astar)
    assert inspect.getdoc(compiled.astar) == inspect.getdoc(plain.astar)
    model = import_module("gridstar._core.model")
    assert set(import_module("gridstar._fallback.model").__all__) <= set(dir(model))
