"""Leads made-up requests to things that exist, and says what counts as a fault."""

import json
import os
import zlib

import graphql
import schemathesis
from hypothesis import strategies as st
from schemathesis.graphql import nodes

# Real values, by the name of the parameter, key or argument that takes them.
KNOWN = json.loads(os.environ["KNOWN"])
# With a real project, these would leave the rest of the run nothing to reach.
SPARED = {"deleteProject", "setProjectSuspended"}

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3)
    | st.dictionaries(st.from_regex(r"[a-z]{1,5}", fullmatch=True), inner, max_size=3),
    max_leaves=5,
)


def literal(value):
    if isinstance(value, dict):
        return nodes.Object(
            [
                graphql.ObjectFieldNode(name=graphql.NameNode(value=key), value=literal(item))
                for key, item in value.items()
            ]
        )
    if isinstance(value, list):
        return nodes.List([literal(item) for item in value])
    if isinstance(value, bool):
        return nodes.Boolean(value)
    if value is None:
        return nodes.Null
    return nodes.Int(value) if isinstance(value, int) else nodes.String(value)


schemathesis.graphql.scalar("JSON", values.map(literal))


def known(name, made_up, case):
    """A real value three times in four. The same request always gets the same one."""
    choices = KNOWN.get(name)
    roll = zlib.crc32(ascii((name, case.path_parameters, case.query, case.body)).encode())
    return choices[roll // 4 % len(choices)] if choices and roll % 4 else made_up


class RealArguments(graphql.Visitor):
    def __init__(self, case):
        super().__init__()
        self.case = case

    def leave_string_value(self, node, key, parent, *_):
        if key == "value":
            return nodes.String(known(parent.name.value, node.value, self.case))


@schemathesis.hook
def before_call(_context, case, _options):
    if case.operation.label.startswith(("Query.", "Mutation.")):
        if case.operation.label.split(".")[1] not in SPARED:
            document = graphql.visit(graphql.parse(case.body), RealArguments(case))
            case.body = graphql.print_ast(document)
        return
    for part in (case.path_parameters, case.query, case.body):
        if isinstance(part, dict):
            for name, value in list(part.items()):
                part[name] = known(name, value, case)


@schemathesis.check
def no_fault_of_the_server(_context, response, _case):
    """The built-in check also fails on any GraphQL error, such as a fair refusal."""
    assert response.status_code < 500, f"It answered {response.status_code}."
    if response.request.url.endswith("/graphql") and response.request.method == "POST":
        for error in response.json().get("errors", []):
            assert error["extensions"]["code"] != "unavailable", error["message"]
