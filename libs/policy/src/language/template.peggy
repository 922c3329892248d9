// The part of Go's text/template that policies and headers use. Actions build the nodes of `syntax.ts`.
{
  let depth = 0;
  function enter() {
    if (++depth > options.maxDepth) error(`This is nested more than ${options.maxDepth} deep. Flatten it.`);
    return true;
  }
}

Template
  = @Body (!. / Open keyword:(ELSE / END) { error(`This {{ ${keyword} }} has no {{ if }} before it.`) })

Body = nodes:(Text / Comment / If / Action)* { return nodes.filter(Boolean) }

Text "text" = text:$([^{ \t\r\n]+ / !"{{" "{" / Space+ !TrimOpen)+ { return { type: 'text', text, offset: offset() } }

Comment "a value" = Open "/*" (!"*/" .)* "*/" Close { return null }

If
  = head:IfHead &{ return enter() } body:Body
    others:ElseIf*
    otherwise:(Open ELSE Close @Body)?
    end:(Open END Close)? {
      if (!end) error('This {{ if }} has no {{ end }}.');
      depth--;
      return { type: 'if', branches: [{ test: head, body }, ...others], otherwise: otherwise ?? [] };
    }

ElseIf = Open ELSE _ IF _ test:Pipeline Close body:Body { return { test, body } }

IfHead = Open IF _ @Pipeline Close

Action = Open !(ELSE / END / IF) value:Pipeline Close { return { type: 'action', value, offset: offset() } }

Pipeline
  = head:(Call / Operand) tail:(_ "|" _ @Call)* {
      tail.forEach(enter);
      depth -= tail.length;
      return tail.reduce((piped, call) => ({ ...call, args: [...call.args, piped] }), head);
    }

Call
  = name:$("range" / "with") !Letter { error(`There is no {{ ${name} }}. Use {{ if }}, has or IN.`) }
  / !Boolean name:Name args:(Space+ @Operand)* { return { type: 'call', name, args, offset: offset() } }

Operand
  = "(" &{ return enter() } _ inner:Pipeline _ ")" { depth--; return inner }
  / Value

Value "a value"
  = path:("." @$[a-zA-Z0-9_-]+)+ { return { type: 'field', path, offset: offset() } }
  / value:(String / Number / Boolean) { return { type: 'literal', value, offset: offset(), end: range().end } }
  / "'" { error('Inside {{ }}, put text in double quotes.') }

String
  = '"' ([^"\\] / "\\" .)* '"' {
      try { return JSON.parse(text()) } catch { error('This string has a bad escape or a line break.') }
    }
  / "`" @$[^`]* "`"

Number = "-"? [0-9]+ ("." [0-9]+)? { return options.readNumber(text()) }
Boolean = ("true" / "false") !Letter { return text() === 'true' }
Name "a function" = $([a-zA-Z] Letter*)

IF "a value" = @"if" !Letter
ELSE = @"else" !Letter
END = @"end" !Letter

Open = (_ TrimOpen / "{{") _
TrimOpen "{{" = "{{-" Space
Close "}}" = Space+ "-}}" _ / _ "}}"

Letter = [a-zA-Z0-9_]
Space "a space" = [ \t\r\n]
_ "a space" = Space*
