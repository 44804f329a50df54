"""Tells the code in a copy of an interactive session from its answers and the text around them."""

import ast
import builtins
import re
from dataclasses import dataclass, field

from .syntax import Statement, parsed, with_plain_typography

PROMPT = re.compile(r"(\s*)(?:>>>(?!>) ?|In ?\[[\d ]*\]: ?)")
_DOTS = re.compile(r"\s*(?:\.\.\.|\u2026):?(?: |$)")
_CLAUSE = re.compile(r"\s*(?:else|elif|except|finally)\b")
_ERROR = re.compile(r"\s*(?:Traceback \(|[\w.]*(?:Error|Exception|StopIteration)(?::|$| +Traceback))")
# What a value prints as often looks like a call.
_PRINTED_VALUE = re.compile(
    r"(?:tf\.)?(?:[A-Z]\w*|array|dtype|dict_\w+|range|slice|set|frozenset)\("
    r"|np\.(?:u?int|float|complex|str_|bytes_)\d*\("
)
_PROSE = re.compile(r"\s*[A-Z][a-z]* \S")
_PRINTS_EQUATION = re.compile(r"""print\(.*["'].*=.*["']""")
# Text with an unclosed bracket reads on to the next prompt. Retrying from each line would be quadratic.
_LONGEST_RETRIED = 50


@dataclass
class Transcript:
    """Lines are counted from 1, and `code` has one for each that was pasted."""

    code: list[str] = field(default_factory=list)
    #: The lines that are answers or text.
    skipped: list[int] = field(default_factory=list)
    #: The last line of each statement whose answer is an error.
    failing: set[int] = field(default_factory=set)


def read(source: str) -> Transcript:
    return _Reader(source.split("\n")).read()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _bound_names(tree: ast.AST, with_locals: bool) -> set[str]:
    names, nodes = set(), [tree]
    while nodes:
        node = nodes.pop()
        if with_locals or not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Lambda):
            nodes.extend(ast.iter_child_nodes(node))
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, other_name):
                names.add(other_name or name.partition(".")[0])
    return names


class _Reader:
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._result = Transcript()
        self._margin = next((len(found[1]) for found in map(PROMPT.match, lines) if found), 0)
        self._names = {"tf", "np", "_", *vars(builtins)}
        # The lines of the last statement.
        self._last = range(0)
        self._is_answering = False
        self._has_prose = False
        self._text_until = 0

    def read(self) -> Transcript:
        code = self._result.code
        while (at := len(code)) < len(self._lines):
            line = self._lines[at]
            if prompt := PROMPT.match(line):
                self._margin = len(prompt[1])
                self._take(self._statement(at, prompt.end()))
                self._is_answering = True
            elif not line.strip():
                code.append("")
                self._is_answering = False
            elif unprompted := self._unprompted_code(at):
                self._take(unprompted)
                self._is_answering = False
            else:
                self._skip(at)
        return self._result

    def _take(self, statement: list[str]) -> None:
        code = self._result.code
        self._last = range(len(code), len(code) + len(statement))
        code.extend(statement)
        if tree := parsed(self._last_code()):
            self._names |= _bound_names(tree, with_locals=False)

    def _last_code(self) -> str:
        return with_plain_typography("\n".join(self._result.code[at] for at in self._last))

    def _skip(self, at: int) -> None:
        result = self._result
        result.code.append("")
        result.skipped.append(at + 1)
        self._has_prose |= not self._is_answering and bool(_PROSE.match(self._lines[at]))
        if not (self._is_answering and _ERROR.match(self._lines[at])):
            return
        result.failing.add(self._last.stop)
        if re.match(r"\s*(?:Syntax|Indentation)Error", self._lines[at]) and not parsed(self._last_code()):
            # It must fail when its turn comes, and not keep the whole cell from compiling.
            blanks = [""] * (len(self._last) - 1)
            result.code[self._last.start : self._last.stop] = [*blanks, f"exec({self._last_code()!r})"]

    def _statement(self, start: int, column: int) -> list[str]:
        """The code that begins at this place, and goes on behind dots, behind prompts or with neither."""
        is_prompted = bool(PROMPT.match(self._lines[start]))
        first = self._lines[start][column:]
        column += _indent(first)
        code, statement = [first.lstrip()], Statement()
        statement.add(first)
        is_block = statement.opens_block or first.lstrip().startswith("@")
        has_marks, cut = False, None
        for at in range(start + 1, len(self._lines)):
            line = self._lines[at]
            goes_on = statement.is_open or code[-1].startswith("@")
            dots, prompt = _DOTS.match(line), PROMPT.match(line)
            if dots and is_prompted:
                text, has_marks = line[dots.end() :], True
            elif prompt:
                text, has_marks = line[prompt.end() :], True
                is_within = is_block and (_indent(text) > _indent(first) or _CLAUSE.match(text) or not text)
                if not (is_prompted and (goes_on or is_within)):
                    break
            elif goes_on or (is_block and (statement.opens_block or not has_marks) and self._is_in_block(at)):
                if cut is None and line.strip():
                    is_aligned = is_prompted and _indent(line) >= column + (not goes_on)
                    cut = column if is_aligned else _indent(self._lines[start])
                text = line[min(cut or 0, _indent(line)) :]
            else:
                break
            code.append(text)
            statement.add(text)
            is_block |= statement.opens_block and not statement.is_open
        return code

    def _is_in_block(self, at: int) -> bool:
        """Whether this line, or if it is blank the next that is not, is indented or starts a clause."""
        line = next((self._lines[it] for it in range(at, len(self._lines)) if self._lines[it].strip()), "")
        return _indent(line) > self._margin or bool(_CLAUSE.match(line))

    def _unprompted_code(self, at: int) -> list[str] | None:
        line = self._lines[at]
        is_in_traceback = self._is_answering and self._last.stop in self._result.failing
        if _indent(line) not in (0, self._margin) or _PRINTED_VALUE.match(line.strip()):
            return None
        if line.lstrip().startswith("#") and not is_in_traceback:
            return [line.lstrip()]
        if not re.match(r"\s*(?:[^\W\d]|@|[\[(].* = )", line) or _ERROR.match(line):
            return None
        if at < self._text_until:
            return None
        code = self._statement(at, 0)
        tree = parsed(with_plain_typography("\n".join(code)))
        if not tree and len(code) > _LONGEST_RETRIED:
            self._text_until = at + len(code)
        return code if tree and tree.body and self._is_code(tree.body[0], at) else None

    def _is_code(self, statement: ast.stmt, at: int) -> bool:
        used = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        is_known = used <= self._names | _bound_names(statement, with_locals=True)
        # Between paragraphs, code about names that nothing defines is an illustration.
        if self._has_prose and not is_known:
            return False
        match statement:
            case ast.Assign() if self._is_answering:
                return " = " in self._lines[at] and not _PRINTS_EQUATION.search(self._last_code())
            case ast.AnnAssign():
                return not self._is_answering and statement.value is not None
            case ast.Expr(value):
                if not self._is_answering:
                    return (is_known and bool(used)) or isinstance(value, ast.Call | ast.Await)
                return isinstance(value, ast.Call) and (
                    ast.unparse(value.func) == "print" or (is_known and not self._awaits_answer(at))
                )
        return not isinstance(statement, ast.Return | ast.Pass | ast.Break | ast.Continue | ast.Raise)

    def _awaits_answer(self, at: int) -> bool:
        """Whether this line comes straight after an expression, and so is its value."""
        tree = parsed(self._last_code()) if at == self._last.stop else None
        return bool(tree and tree.body and isinstance(tree.body[-1], ast.Expr))
