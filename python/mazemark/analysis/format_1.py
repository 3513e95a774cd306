"""Migrates manifests of format 1, which has only the plan. That format never changes."""

_SOLVER_SETTINGS = ("solver", "max-expanded", "timeout", "external ", "checksum of ", "shard")
_FILTERS = ["solvable", "min-length", "max-length", "unique-path"]


def _replay(plan: dict[str, str], solver: str) -> dict[str, str]:
    if f"external {solver}" in plan:
        return {"external": f"{solver}=COMMAND", "timeout": plan["timeout"]}
    return {"solver": solver} | {name: plan[name] for name in ["max-expanded"] if name in plan}


def derived_keys(plan: dict[str, str]) -> dict[str, object]:
    index, count = plan.get("shard", "0/1").split("/")
    return {
        "source": {name: plan[name] for name in plan if not name.startswith(_SOLVER_SETTINGS)},
        "replay": {solver: _replay(plan, solver) for solver in plan["solver"].split(",")},
        "shard": {"index": int(index), "count": int(count)},
        "filter": " ".join(
            name if plan[name] == "true" else f"{name}={plan[name]}"
            for name in _FILTERS
            if name in plan
        ),
    }
