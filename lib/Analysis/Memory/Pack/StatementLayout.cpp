#include "StatementLayout.h"
#include "FunctionText.h"
#include "StatementShapes.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace floatclean::pack {
namespace {

/// The layers of `EditBuilder::wrap`: braces go outside the new statements.
constexpr unsigned StatementLayer = 0, BraceLayer = 1;

/// How one function's text is indented.
class Indentation {
public:
  Indentation(const FunctionDecl &Function, StringRef Source)
      : Function(Function), Source(Source) {}

  unsigned offsetOf(SourceLocation Where) const {
    const SourceManager &Sources = Function.getASTContext().getSourceManager();
    return Sources.getFileOffset(Sources.getFileLoc(Where));
  }

  /// The blanks that start the line of a place.
  std::string at(unsigned Offset) const {
    return lineBefore(Source, Offset).take_while(llvm::isSpace).str();
  }
  std::string at(SourceLocation Where) const { return at(offsetOf(Where)); }

  /// What the function's statements have more than its closing brace.
  std::string step() const {
    const Stmt *Body = Function.getBody();
    size_t Outer = at(Body->getEndLoc()).size();
    for (const Stmt *Statement : Body->children())
      if (std::string Inner = at(Statement->getBeginLoc());
          Inner.size() > Outer)
        return Inner.substr(Outer);
    return "  ";
  }

private:
  const FunctionDecl &Function;
  StringRef Source;
};

/// Where the statements after `Span` go: behind a comment that ends its line.
unsigned endWithComment(const TextSpan &Span) {
  StringRef Rest = lineAfter(Span.FileText, Span.end());
  bool EndsLine = Rest.trim().empty() ||
                  (Rest.ltrim().starts_with("//") && !Rest.ends_with("\\"));
  return Span.end() + (EndsLine ? Rest.size() : 0);
}

/// The statements before the old one, each on a line that it ends.
std::string linesBefore(const Surroundings &Lines, const std::string &Indent) {
  std::string Text;
  for (const std::string &Line : Lines.Before)
    Text.append(Indent).append(Line).append("\n");
  if (Lines.NeedsUnrolling)
    Text += "#pragma unroll\n";
  return Text;
}

/// The statements after the old one, each on a line that it starts.
std::string linesAfter(const Surroundings &Lines, const std::string &Indent) {
  std::string Text;
  for (const std::string &Line : Lines.After)
    Text.append("\n").append(Indent).append(Line);
  return Text;
}

/// Puts braces around a body that ends at `End`. Returns their indentation.
std::string addBraces(const Surroundings &Lines, unsigned End,
                      const Indentation &Indents, const ASTContext &AST,
                      EditBuilder &Edits) {
  const TextSpan &Span = Lines.Old.Text;
  SourceLocation Head = tokenBeforeBody(Lines.Old.Node, Lines.Parent);
  unsigned Start = Indents.offsetOf(Head) +
                   Lexer::MeasureTokenLength(Head, AST.getSourceManager(),
                                             AST.getLangOpts());
  // A condition can take several lines, of which the first counts.
  bool FollowsCondition = Span.FileText[Start - 1] == ')';
  std::string Indent =
      Indents.at(FollowsCondition ? Lines.Parent->getBeginLoc() : Head);
  Edits.wrap({Span.File, Start, End - Start}, " {", "\n" + Indent + "}",
             BraceLayer);
  return Indent;
}

} // namespace

void surround(const Surroundings &Lines, const FunctionDecl &Function,
              EditBuilder &Edits) {
  const TextSpan &Span = Lines.Old.Text;
  Indentation Indents(Function, Span.FileText);
  unsigned End = endWithComment(Span);
  std::optional<std::string> BraceIndent;
  if (!isa<CompoundStmt>(Lines.Parent))
    BraceIndent =
        addBraces(Lines, End, Indents, Function.getASTContext(), Edits);

  // A pragma is often not indented as its loop is.
  const auto *Marked = dyn_cast<AttributedStmt>(Lines.Old.Node);
  std::string Indent = Marked ? Indents.at(Marked->getSubStmt()->getBeginLoc())
                              : Indents.at(Span.Offset);
  StringRef Leading = lineBefore(Span.FileText, Span.Offset);
  unsigned Start = Span.Offset;
  std::string Opening;
  if (Leading.trim().empty()) {
    Start -= Leading.size();
    Opening = linesBefore(Lines, Indent);
  } else if (BraceIndent) {
    // The body moves from the line of its head to a line of its own.
    unsigned Blanks = Leading.size() - Leading.rtrim().size();
    Start -= Blanks;
    Edits.replace({Span.File, Start, Blanks}, "");
    Indent = *BraceIndent + Indents.step();
    Opening = "\n" + linesBefore(Lines, Indent) + Indent;
  } else {
    // In the middle of a line there is no room for a pragma.
    for (const std::string &Line : Lines.Before)
      Opening += Line + " ";
  }
  Edits.wrap({Span.File, Start, End - Start}, std::move(Opening),
             linesAfter(Lines, Indent), StatementLayer);
}

} // namespace floatclean::pack
