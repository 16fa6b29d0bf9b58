// Writes out pack plans in the layout of the code around them.

#include "PackText.h"
#include "floatclean/Analysis/Memory/PackRewrite.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;
using llvm::formatv;

namespace floatclean {
namespace {

/// The lines to put around one statement.
struct Surroundings {
  const Stmt *Parent = nullptr;
  std::vector<std::string> Before, After;
  bool NeedsUnrolling = false;
};

/// The `)` or `else` that a body without braces follows.
SourceLocation tokenBefore(const Stmt *Body, const Stmt *Parent) {
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return Body == If->getThen() ? If->getRParenLoc() : If->getElseLoc();
  if (const auto *For = dyn_cast<ForStmt>(Parent))
    return For->getRParenLoc();
  return cast<WhileStmt>(Parent)->getRParenLoc();
}

class PackWriter {
public:
  PackWriter(const FunctionDecl &Function, PackStyle Style)
      : Function(Function), AST(Function.getASTContext()), Style(Style),
        Source(fileTextOf(Function)) {}

  void add(const PackPlan &Plan);
  std::vector<Edit> finish();

private:
  unsigned offsetOf(SourceLocation Where) const {
    const SourceManager &Sources = AST.getSourceManager();
    return Sources.getFileOffset(Sources.getFileLoc(Where));
  }
  StringRef lineBefore(unsigned Offset) const {
    return Source.slice(Source.rfind('\n', Offset) + 1, Offset);
  }
  StringRef lineAfter(unsigned Offset) const {
    return Source.slice(Offset, Source.find_first_of("\r\n", Offset));
  }
  std::string indentAt(unsigned Offset) const {
    return lineBefore(Offset).take_while(llvm::isSpace).str();
  }
  std::string indentStep() const;
  void addCasts(const PackPlan &Plan);
  void addCalls(const PackPlan &Plan);
  void surround(const Stmt *Statement, const Surroundings &Lines);
  void dropUnusedVariables();

  const FunctionDecl &Function;
  const ASTContext &AST;
  PackStyle Style;
  StringRef Source;
  llvm::MapVector<const Stmt *, Surroundings> Statements;
  /// How often each variable was named in text that is gone.
  llvm::DenseMap<const VarDecl *, unsigned> Unnamed;
  /// The words of the new text.
  llvm::StringSet<> Named;
  /// In the order in which edits at one offset apply.
  std::vector<Edit> Closings, Openings, Replacements;
};

std::string PackWriter::indentStep() const {
  const Stmt *Body = Function.getBody();
  size_t Outer = indentAt(offsetOf(Body->getEndLoc())).size();
  for (const Stmt *First : Body->children())
    if (std::string Inner = indentAt(offsetOf(First->getBeginLoc()));
        Inner.size() > Outer)
      return Inner.substr(Outer);
  return "  ";
}

void PackWriter::addCalls(const PackPlan &Plan) {
  bool IsNarrowed = Plan.Width < WidestAccess && Plan.Bytes >= WidestAccess;
  std::string Load = formatv("floatclean::load<{0}{1}>({2})", Plan.Count,
                             IsNarrowed ? ", 8" : "", Plan.Pointer);
  std::string Declaration;
  if (Plan.Loads)
    Declaration = formatv("{0}auto {1} = {2};", Plan.Stores ? "" : "const ",
                          Plan.Name, Load);
  else if (Plan.ElementType.empty())
    Declaration = formatv("decltype({0}) {1};", Load, Plan.Name);
  else
    Declaration = formatv("floatclean::pack<{0}, {1}> {2};", Plan.ElementType,
                          Plan.Count, Plan.Name);
  Statements[Plan.First].Before.push_back(Declaration);
  if (Plan.Stores)
    Statements[Plan.Last].After.push_back(
        formatv("floatclean::store{0}({1}, {2});", IsNarrowed ? "<8>" : "",
                Plan.Pointer, Plan.Name));
}

void PackWriter::addCasts(const PackPlan &Plan) {
  Statements[Plan.First].Before.push_back(formatv("alignas({0}) {1} {2}[{3}];",
                                                  Plan.Width, Plan.ElementType,
                                                  Plan.Name, Plan.Count));
  StringRef Word = Plan.Width == WidestAccess ? "uint4" : "uint2";
  for (int64_t Number = 0; Number < Plan.Bytes / Plan.Width; ++Number) {
    auto Copy = [&](StringRef To, StringRef From) {
      return formatv(/*Validate=*/false,
                     Plan.Bytes == Plan.Width
                         ? "*reinterpret_cast<{0} *>({1}) = "
                           "*reinterpret_cast<const {0} *>({2});"
                         : "reinterpret_cast<{0} *>({1})[{3}] = "
                           "reinterpret_cast<const {0} *>({2})[{3}];",
                     Word, To, From, Number)
          .str();
    };
    if (Plan.Loads)
      Statements[Plan.First].Before.push_back(Copy(Plan.Name, Plan.Pointer));
    if (Plan.Stores)
      Statements[Plan.Last].After.push_back(Copy(Plan.Pointer, Plan.Name));
  }
}

void PackWriter::add(const PackPlan &Plan) {
  for (const Stmt *Statement : {Plan.First, Plan.Last})
    Statements[Statement].Parent = Plan.Parent;
  // Host compilers warn of a pragma that they do not know.
  Statements[Plan.First].NeedsUnrolling |=
      Plan.First == Plan.Loop && !Function.hasAttr<CUDAHostAttr>();
  Style == PackStyle::Cast ? addCasts(Plan) : addCalls(Plan);

  for (const PackPlan::Use &Use : Plan.Uses) {
    Replacements.push_back(
        Use.Text.replaceWith(Plan.Name + "[" + Use.Element + "]"));
    Named.insert(Use.Element);
    forEachNode(Use.Node, [&](const Stmt *Node) {
      if (const auto *Reference = dyn_cast<DeclRefExpr>(Node))
        ++Unnamed[namedVariable(Reference)];
    });
  }
  addWords(Plan.Pointer, Named);
}

void PackWriter::surround(const Stmt *Statement, const Surroundings &Lines) {
  TextSpan Span = *statementSpan(*Statement, AST);
  const auto *Marked = dyn_cast<AttributedStmt>(Statement);
  std::string Indent = indentAt(
      Marked ? offsetOf(Marked->getSubStmt()->getBeginLoc()) : Span.Offset);
  StringRef Leading = lineBefore(Span.Offset);
  bool StartsLine = Leading.trim().empty();
  std::string Opening, Closing, Brace;
  unsigned Start = Span.Offset - (StartsLine ? Leading.size() : 0),
           Replaced = 0;

  if (!isa<CompoundStmt>(Lines.Parent)) {
    SourceLocation Head = tokenBefore(Statement, Lines.Parent);
    unsigned HeadEnd =
        offsetOf(Head) + Lexer::MeasureTokenLength(Head, AST.getSourceManager(),
                                                   AST.getLangOpts());
    std::string Outer = indentAt(offsetOf(
        Source[HeadEnd - 1] == ')' ? Lines.Parent->getBeginLoc() : Head));
    Openings.push_back({Span.File, HeadEnd, 0, " {"});
    Brace = "\n" + Outer + "}";
    if (!StartsLine) {
      Indent = Outer + indentStep();
      Replaced = Leading.size() - Leading.rtrim().size();
      Start -= Replaced;
      Opening = "\n";
    }
  }

  bool HasOwnLine = StartsLine || !Brace.empty();
  for (const std::string &Line : Lines.Before)
    Opening += HasOwnLine ? Indent + Line + "\n" : Line + " ";
  if (Lines.NeedsUnrolling && HasOwnLine)
    Opening += "#pragma unroll\n";
  if (HasOwnLine && !StartsLine)
    Opening += Indent;
  Openings.push_back({Span.File, Start, Replaced, Opening});

  for (const std::string &Line : Lines.After)
    Closing.append("\n").append(Indent).append(Line);
  StringRef Trailing = lineAfter(Span.end());
  bool EndsLine =
      Trailing.trim().empty() ||
      (Trailing.ltrim().starts_with("//") && !Trailing.ends_with("\\"));
  Closings.push_back({Span.File,
                      unsigned(Span.end() + (EndsLine ? Trailing.size() : 0)),
                      0, Closing + Brace});
}

/// An index that only the old accesses used would draw a compiler warning.
void PackWriter::dropUnusedVariables() {
  VariableUses Uses(Function);
  auto IsUnused = [&](const Decl *Declared) {
    const auto *Variable = dyn_cast<VarDecl>(Declared);
    return Variable && Unnamed.contains(Variable) &&
           Unnamed[Variable] == Uses.timesNamed(Variable) &&
           !Named.contains(Variable->getName());
  };
  bool HasInactiveCode = mayHaveInactiveCode(Function);
  std::vector<const DeclStmt *> Declarations;
  forEachNode(Function.getBody(), [&](const Stmt *Node) {
    if (isa<CompoundStmt>(Node))
      for (const Stmt *Child : Node->children())
        if (const auto *Declaration = dyn_cast<DeclStmt>(Child))
          Declarations.push_back(Declaration);
  });
  for (const DeclStmt *Declaration : llvm::reverse(Declarations)) {
    std::optional<TextSpan> Span = llvm::any_of(Declaration->decls(), IsUnused)
                                       ? statementSpan(*Declaration, AST)
                                       : std::nullopt;
    if (!Span)
      continue;
    StringRef Leading = lineBefore(Span->Offset),
              Trailing = lineAfter(Span->end());
    bool IsPlain = !HasInactiveCode &&
                   llvm::all_of(Declaration->decls(), IsUnused) &&
                   Leading.trim().empty() && Trailing.trim().empty();
    std::vector<const VarDecl *> Operands;
    forEachNode(Declaration, [&](const Stmt *Node) {
      if (const auto *Reference = dyn_cast<DeclRefExpr>(Node))
        Operands.push_back(namedVariable(Reference));
      IsPlain &= !targetOf(Node) && !isa<CallExpr, ArraySubscriptExpr>(Node) &&
                 !Statements.contains(Node);
    });
    if (!IsPlain) {
      Replacements.push_back(Span->insertBefore("[[maybe_unused]] "));
      continue;
    }
    for (const VarDecl *Operand : Operands)
      ++Unnamed[Operand];
    unsigned Start = Span->Offset - Leading.size();
    Replacements.push_back(
        {Span->File, Start,
         unsigned(Source.find('\n', Span->end()) + 1 - Start), ""});
  }
}

std::vector<Edit> PackWriter::finish() {
  dropUnusedVariables();
  // Of two statements that end together, the inner is closed first.
  auto InnerFirst = Statements.takeVector();
  llvm::sort(InnerFirst, [&](const auto &A, const auto &B) {
    return offsetOf(A.first->getBeginLoc()) > offsetOf(B.first->getBeginLoc());
  });
  for (const auto &[Statement, Lines] : InnerFirst)
    surround(Statement, Lines);

  std::multimap<unsigned, Edit> Parts;
  for (const Edit &Part : llvm::concat<Edit>(Closings, Openings, Replacements))
    Parts.emplace(Part.Offset, Part);
  std::vector<Edit> Edits;
  for (Edit &Part : llvm::make_second_range(Parts)) {
    if (!Edits.empty() &&
        Edits.back().Offset + Edits.back().Length == Part.Offset) {
      Edits.back().Length += Part.Length;
      Edits.back().Text += Part.Text;
    } else if (Part.Length || !Part.Text.empty()) {
      Edits.push_back(std::move(Part));
    }
  }
  return Edits;
}

} // namespace

std::vector<Edit> editsFor(llvm::ArrayRef<PackPlan> Plans, PackStyle Style,
                           const FunctionDecl &Function) {
  PackWriter Writer(Function, Style);
  for (const PackPlan &Plan : Plans)
    Writer.add(Plan);
  return Writer.finish();
}

} // namespace floatclean
