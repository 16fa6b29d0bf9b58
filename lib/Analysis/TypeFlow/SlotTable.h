// Gives declarations and written types their slots, and collects the facts.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_SLOTTABLE_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_SLOTTABLE_H

#include "Spelling.h"
#include "TypeShapes.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

namespace floatclean::typeflow {

class SlotTable {
public:
  SlotTable(clang::ASTContext &AST, clang::Preprocessor &PP,
            const ReadingOptions &Options);

  clang::ASTContext &AST;
  const ReadingOptions &Options;
  Facts Result;
  Spelling Text;
  TypeShapes Shapes;
  /// The declaration whose code is being read.
  const clang::Decl *Context = nullptr;
  /// Reads an expression inside a type, such as an array bound.
  std::function<SlotId(const clang::Expr &)> ReadExpression;
  /// Variables in the head of a `for`, where a declaration cannot be split.
  llvm::DenseSet<const clang::Decl *> Unsplittable;

  SlotId fresh(Slot::Kind What = Slot::Kind::Deduced);
  SlotId symbol(const llvm::Twine &Name, Slot::Kind What = Slot::Kind::Deduced);
  SlotId spelled(Slot::Kind What, Span Where, SlotId Related = 0);
  /// A slot that is kept from the start.
  SlotId fixed(clang::SourceLocation Where, const llvm::Twine &Reason);
  /// Returns whichever of the two is set.
  SlotId tie(SlotId First, SlotId Second);
  void pin(SlotId Kept, clang::SourceLocation Where, const llvm::Twine &Reason,
           llvm::StringRef UnlessDefined = {});
  /// Rules out double-single, and still allows float and double.
  void pinForClass(SlotId Kept, clang::SourceLocation Where,
                   const llvm::Twine &Reason);
  void pinTime(SlotId Kept, clang::SourceLocation Where);
  void remark(SlotId Subject, clang::SourceLocation Where,
              const llvm::Twine &Message);

  /// For a function, the slot of its result.
  SlotId of(const clang::NamedDecl &Declared);
  SlotId of(clang::TypeLoc Written);
  SlotId of(const clang::TypeSourceInfo *Written);
  SlotId of(clang::NestedNameSpecifierLoc Qualifier,
            llvm::ArrayRef<clang::TemplateArgumentLoc> Arguments);
  /// Ties the result and all parameters together.
  SlotId ofSignature(const clang::FunctionDecl &Function);
  /// The slot that all instantiations of the template around it share.
  SlotId ofTemplate(const clang::Decl &Declared);
  /// Records that `Use` is the slot of one use of that template.
  void instantiate(const clang::Decl &Declared, SlotId Use,
                   clang::SourceLocation Where);
  /// The slots that decide the bytes of an object of type `Type`, other than
  /// its own. Returns whether it consists of the source precision alone.
  bool layoutOf(clang::QualType Type, llvm::SmallVectorImpl<SlotId> &Fields);

  /// Like `layoutOf`, and trusts a library's template, such as `complex`.
  bool consistsOfSource(clang::QualType Type,
                        llvm::SmallVectorImpl<SlotId> &Fields);

  /// To be asked at each call that `CallRule` is about, and at no other: a tree
  /// without one is read only once.
  bool followsBuiltInCall() {
    SawBuiltInCall = true;
    return Options.Calls == CallRule::Follow;
  }
  bool callRuleMatters() const { return SawBuiltInCall; }

  ScopeId scopeOf(const clang::Decl *Declared);
  bool onDevice() { return Result.Scopes[scopeOf(Context)].OnDevice; }
  /// Equal for all declarations of one thing, in every unit.
  std::string symbolOf(const clang::NamedDecl &Declared);
  bool isLibrary(const clang::Decl &Declared);

private:
  SlotId add(Slot New);
  SlotId ofDeclarator(const clang::DeclaratorDecl &Declared);

  llvm::DenseSet<const clang::FunctionDecl *> DeviceFunctions;
  llvm::DenseMap<const clang::Decl *, SlotId> DeclSlots;
  llvm::DenseMap<const clang::Decl *, ScopeId> Scopes;
  llvm::StringMap<SlotId> Symbols;
  std::map<Span, SlotId> Spelled;
  bool SawBuiltInCall = false;
};

} // namespace floatclean::typeflow

#endif
