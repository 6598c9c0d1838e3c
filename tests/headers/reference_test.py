"""The signatures in docs/reference.md are the headers' public declarations, no more and no fewer.

One small reader takes both, so types, parameters' names and defaults must agree as well as names.
"""

import re
import unittest
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
# layout_test.py makes sure that no header in detail/ has a public name.
HEADERS = "\n".join(
    path.read_text()
    for path in sorted((ROOT / "include/histocl").rglob("*.hpp"))
    if "detail" not in path.relative_to(ROOT).parts
)
PAGE = (ROOT / "docs/reference.md").read_text()

TOKEN = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | \#(?:\\\n|[^\n])*
        | ( "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | \w[\w']* | :: | [=!<>]=>? | \S )""",
    re.VERBOSE | re.DOTALL,
)
CLOSERS = {"(": ")", "[": "]", "{": "}"}
CLASS = re.compile(r"(?:template <.*> )?(class|struct) (?:detail :: )?(\w+)(?: final)?( : .*)?")
NOT_DECLARATIONS = re.compile(
    r"(friend )?(class|struct) [\w :]+"  # Announced, or a friend.
    r"|using [^=]*"  # A base's constructors.
    r"|(?!.*operator)[^(=]*:: \w+ \(.*"  # A member that is defined outside its class.
    r"|static_assert .*|"
)


class Declaration(NamedTuple):
    scope: str
    text: str


def words_of(tokens, closer=None):
    """Takes tokens up to the closer. A bracket and its contents become one list."""
    words = []
    for token in tokens:
        if token == closer:
            break
        words.append(
            [token, *words_of(tokens, CLOSERS[token]), CLOSERS[token]]
            if token in CLOSERS
            else token
        )
    return words


def spelled(words):
    return " ".join(word if isinstance(word, str) else spelled(word) for word in words)


def opens(word, bracket):
    return isinstance(word, list) and word[0] == bracket


def statements(words):
    """Yields each statement's head, and its body if it has one. An access label is a statement."""
    head, initialisers = [], None
    for word in words:
        if word == ";" or (word == ":" and head in (["public"], ["protected"], ["private"])):
            yield head, None
        elif opens(word, "{") and has_body(head, initialisers):
            yield head[:initialisers], word[1:-1]
        else:
            if word == ":" and initialisers is None and opens(head[-1], "("):
                initialisers = len(head)
            head.append(word)
            continue
        head, initialisers = [], None


def has_body(head, initialisers):
    if head[0] == "namespace" or CLASS.fullmatch(spelled(head)):
        return True
    if initialisers is not None:
        return isinstance(head[-1], list)
    return any(opens(word, "(") for word in head) and head[-1] != "=" and "concept" not in head


def as_documented(head):
    """Without what the page leaves out."""
    text = re.sub(r"^(using \w+ =|.*scalar_type_of =) detail ::.*", r"\1", spelled(head))
    text = re.sub(r"(:: array \w+ =) .*", r"\1", text)
    return re.sub(r"\binline |\bdetail :: | = \{ \}$", "", text)


def declarations(words, scope, bases, is_public=True, is_detail=False):
    """Yields the public ones. Of namespace detail, those are the members of the `bases`."""
    for head, body in statements(words):
        text = spelled(head)
        if text in ("public", "protected", "private"):
            is_public = text == "public"
        elif body is not None and head[0] == "namespace":
            inner = " ".join(name for name in head[1:] if name not in ("histocl", "detail", "::"))
            yield from declarations(body, inner, bases, is_detail=is_detail or "detail" in head)
        elif body is not None and (found := CLASS.fullmatch(text)):
            if is_public and (not is_detail or found[2] in bases):
                yield Declaration(scope, as_documented(head))
                yield from declarations(body, f"{found[1]} {found[2]}", bases, found[1] == "struct")
        elif is_public and not is_detail and not NOT_DECLARATIONS.fullmatch(text):
            yield Declaration(scope, as_documented(head))


def public_declarations(source):
    words = words_of(filter(None, TOKEN.findall(source)))
    return list(declarations(words, "", set(re.findall(r"public detail::(\w+)", source))))


def signatures(page):
    return "\n".join(re.findall(r"^```cpp signature\n(.*?)^```", page, re.DOTALL | re.MULTILINE))


def lacking(wanted, given):
    return [f"{scope}: {text}" for scope, text in wanted if (scope, text) not in given]


class Reference(unittest.TestCase):
    maxDiff = None
    declared = public_declarations(HEADERS)
    documented = public_declarations(signatures(PAGE))

    def test_the_page_has_every_public_declaration(self):
        self.assertEqual(lacking(self.declared, self.documented), [])

    def test_the_page_has_no_other(self):
        self.assertEqual(lacking(self.documented, self.declared), [])

    def test_fields_are_in_the_order_that_designated_initialisers_need(self):
        for scope in {each.scope for each in self.declared if each.scope.startswith("struct ")}:
            declared, documented = (
                [each.text for each in found if each.scope == scope]
                for found in (self.declared, self.documented)
            )
            self.assertEqual(documented, declared, scope)

    def test_the_reader_finds_what_is_public(self):
        source = """
            #include <vector>
            namespace histocl {
            namespace detail {
            struct state { int hidden; };
            class base { int hidden(); public: int inherited() const; };
            }
            enum class way : int { up, down };  // A comment; {
            class plan : public detail::base {
             public:
              plan(int size = 0) : state_{size}, name_("};") { check(); }
              bool operator==(const plan&) const { return true; }
              std::function<void(int)> field = {};
             private:
              friend struct detail::access;
              int hidden;
            };
            inline int plan::defined_later() { return 1; }
            template <class T> inline T last(T value) { return value; }
            }"""
        self.assertEqual(
            lacking(public_declarations(source), []),
            [
                ": class base",
                "class base: int inherited ( ) const",
                ": enum class way : int { up , down }",
                ": class plan : public base",
                "class plan: plan ( int size = 0 )",
                "class plan: bool operator == ( const plan & ) const",
                "class plan: std :: function < void ( int ) > field",
                ": template < class T > T last ( T value )",
            ],
        )
