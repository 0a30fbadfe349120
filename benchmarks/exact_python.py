"""CPython's own run of a next-token program, with some of its operators replaced by exact ones."""

import ast


class _Calls(ast.NodeTransformer):
    """Turns each operator whose name is in `names` into a call of that name."""

    def __init__(self, names):
        self.names = names

    def visit_BinOp(self, node):
        self.generic_visit(node)
        name = type(node.op).__name__
        call = ast.Call(ast.Name(name, ast.Load()), [node.left, node.right], [])
        return call if name in self.names else node

    def visit_AugAssign(self, node):
        value = ast.BinOp(ast.Name(node.target.id, ast.Load()), node.op, node.value)
        return ast.Assign([node.target], self.visit(value))


def weights_function(tree, names):
    """Run a parsed text with these globals. A name from `ast`, such as Div, sets an operator."""
    exec(compile(ast.fix_missing_locations(_Calls(names).visit(tree)), "text", "exec"), names)
    return names["weights"]
