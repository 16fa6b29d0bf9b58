// The source text that a pack's declaration is made of.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_PACKTEXT_H
#define FLOATCLEAN_ANALYSIS_MEMORY_PACKTEXT_H

#include "VariableUses.h"
#include "floatclean/Syntax/SourceText.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace floatclean {

/// Calls `Visit` on `Root` and every node below it.
void forEachNode(const clang::Stmt *Root,
                 llvm::function_ref<void(const clang::Stmt *)> Visit);

/// The text of a statement with its semicolon, from the `#` of its pragma.
std::optional<TextSpan> statementSpan(const clang::Stmt &Statement,
                                      const clang::ASTContext &AST);

/// The whole text of the file that holds `Function`'s body.
llvm::StringRef fileTextOf(const clang::FunctionDecl &Function);

/// The part of that file from `Function`'s name to its closing brace.
llvm::StringRef functionText(const clang::FunctionDecl &Function);

/// Whether another build or instantiation may have statements that this lacks.
bool mayHaveInactiveCode(const clang::FunctionDecl &Function);

/// Adds the identifiers and numbers in `Text`.
void addWords(llvm::StringRef Text, llvm::StringSet<> &Words);

/// Spells the address of an element so that it can stand elsewhere.
class PointerSpeller {
public:
  /// `Counter`, if any, is replaced by 0, and the variables in `Inlined` by
  /// their initializers. No other name in `Changing` may occur.
  PointerSpeller(const clang::ASTContext &AST, const clang::VarDecl *Counter,
                 llvm::DenseSet<const clang::VarDecl *> Inlined,
                 llvm::StringSet<> Changing)
      : AST(AST), Counter(Counter), Inlined(std::move(Inlined)),
        Changing(std::move(Changing)) {}

  /// `Element` is a subscript or a dereference.
  llvm::Expected<std::string> spell(const clang::Expr &Element);

  /// The nodes that the result evaluates.
  llvm::DenseSet<const clang::Stmt *> Evaluated;

private:
  std::string rewrite(const clang::Expr *Node);
  void collect(const clang::Stmt *Node, bool IsWholeIndex,
               std::vector<Edit> &Edits);
  std::optional<std::string> replacementFor(const clang::Expr *Node,
                                            bool IsWholeIndex);

  const clang::ASTContext &AST;
  const clang::VarDecl *Counter;
  llvm::DenseSet<const clang::VarDecl *> Inlined;
  llvm::StringSet<> Changing;
  unsigned CounterUses = 0;
  std::string Refusal;
};

struct ElementTypeText {
  /// Empty if no spelling is sure to mean the type where `Element` stands.
  std::string Text;
  /// Whether no macro, typedef or template argument of the user's can change
  /// it.
  bool IsFixed = false;
};

/// The type of `Element` as the declaration of its array or pointer spells it.
ElementTypeText spellElementType(const clang::Expr &Element,
                                 const clang::ASTContext &AST);

} // namespace floatclean

#endif
