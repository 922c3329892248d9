// The SQL-like expression that is left of a condition once its template has picked branches.
// Each template action stands in the input as one NUL, so no value is ever parsed.
{
  let depth = 0;
  function enter() {
    if (++depth > options.maxDepth) error(`This is nested more than ${options.maxDepth} deep. Flatten it.`);
    return true;
  }
  const joined = (type, head, tail) => (tail.length ? { type, operands: [head, ...tail] } : head);
  const negated = (not, operand) => (not ? { type: 'not', operand } : operand);
}

Expression = _ @Or _

Or = head:And tail:(_ OR _ @And)* { return joined('or', head, tail) }
And = head:Not tail:(_ AND _ @Not)* { return joined('and', head, tail) }

Not
  = NOT &{ return enter() } _ operand:Not { depth--; return { type: 'not', operand } }
  / left:Operand test:(_ @Test)? { return test ? test(left) : left }

Test
  = operator:Comparator _ right:Operand { return (left) => ({ type: 'compare', operator, left, right }) }
  / not:(NOT _)? IN _ "(" _ list:Operand|1.., _ "," _| _ ")" {
      return (left) => negated(not, { type: 'in', left, list });
    }
  / not:(NOT _)? ignoreCase:LIKE _ pattern:Text {
      return (left) => negated(not, { type: 'like', left, pattern: pattern.parts, ignoreCase });
    }

Comparator "a comparison"
  = ("==" / "=") { return 'eq' }
  / ("!=" / "<>") { return 'ne' }
  / "<=" { return 'le' }
  / ">=" { return 'ge' }
  / "<" { return 'lt' }
  / ">" { return 'gt' }

Operand
  = "(" &{ return enter() } _ inner:Or _ ")" { depth--; return inner }
  / Value

Value "a value"
  = Text
  / slot:Slot { return { type: 'slot', slot } }
  / "-"? [0-9]+ ("." [0-9]+)? { return { type: 'literal', value: options.readNumber(text()) } }
  / ("true"i / "false"i) !Letter { return { type: 'literal', value: text().toLowerCase() === 'true' } }
  / '"' { error("Put text in single quotes, as in '{{ .user.domain }}' = 'example.com'.") }
  / Letter+ { error(`"${text()}" is not a value. Put text in single quotes, and write attributes as {{ .user.NAME }}.`) }

Text "text in single quotes"
  = "'" parts:($[^'\0]+ / "''" { return "'" } / Slot)* end:"'"? {
      if (!end) error('This quote is never closed.');
      return { type: 'text', parts };
    }

Slot = "\0" { return offset() }

OR "OR" = "or"i !Letter
AND "AND" = "and"i !Letter
NOT "NOT" = "not"i !Letter
IN "IN" = "in"i !Letter
LIKE "LIKE" = insensitive:"i"i? "like"i !Letter { return insensitive !== null }

Letter = [a-zA-Z0-9_]
_ "a space" = [ \t\r\n]*
