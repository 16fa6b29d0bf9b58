// Questions about types and signatures that need no slots. The "source" is the
// precision that this reading is about, and a "twin" is the same thing for the
// other precision, as `f(float *)` is to `f(double *)`.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_TYPESHAPES_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_TYPESHAPES_H

#include "floatclean/Analysis/TypeFlow/LibraryNames.h"
#include "clang/AST/DeclTemplate.h"

namespace floatclean::typeflow {

class TypeShapes {
public:
  explicit TypeShapes(Precision Source) : Source(Source) {}

  /// Whether it is the source precision itself.
  bool isSource(clang::QualType Type) const;
  /// Whether arithmetic in it may have to be rewritten. Float code can slip
  /// into double; the reverse is left alone.
  bool isArithmetic(clang::QualType Type) const;
  /// Whether spelling it out would name the source precision. The fields of a
  /// plain struct do not count: they have slots of their own.
  bool holdsSource(clang::QualType Type);
  bool holdsSource(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  /// Whether it is, or belongs to, a specialisation for the source precision.
  bool isSpecialisedForSource(const clang::Decl &Declared);
  /// `holdsSource`, or it can stand for such a type: raw memory, a type tag.
  bool hasSlot(clang::QualType Type);

  /// The overload that has the other precision wherever `Function` has the
  /// source's.
  const clang::FunctionDecl *findTwin(const clang::FunctionDecl &Function);
  /// Whether the same template is also specialised for the other precision.
  bool hasTwinSpecialisation(const clang::Decl &Specialisation) const;
  /// The parameter that is the source precision in the template instantiation
  /// around `Declared`, if no instantiation makes it anything but floating.
  llvm::StringRef typeParameterOf(const clang::Decl &Declared) const;
  /// `Text` with each type of the source precision, such as `double` or
  /// `double3` but not `double_buffer`, replaced by that of the other.
  std::string swapped(llvm::StringRef Text) const;

private:
  Precision Source;
  llvm::DenseMap<const clang::Type *, bool> Known;
  llvm::DenseMap<const clang::FunctionDecl *, const clang::FunctionDecl *>
      Twins;
};

/// What is left without pointers, references and array bounds.
clang::QualType elementOf(clang::QualType Type);
/// `void *`, `void **` or an array of them.
bool isUntypedPointer(clang::QualType Type);
/// `char`, `uint8_t` or `std::byte`.
bool isByte(clang::QualType Type);
/// A pointer to bytes, or an array or a library's container of them.
bool isByteMemory(clang::QualType Type);
inline bool isRawMemory(clang::QualType Type) {
  return isUntypedPointer(Type) || isByteMemory(Type);
}
/// Whether a typedef that it goes through, or the class or enum that it is, has
/// that role.
bool hasRole(clang::QualType Type, LibraryRole Role);
/// Whether it is an enum of type tags, such as `cudaDataType`.
bool isEnumeratedTag(clang::QualType Type);
/// Whether it stands in a system header, or in a well-known library's header.
bool isInLibraryHeader(const clang::Decl &Declared);
/// Whether it is a well-known library's header, or one that such a header
/// includes.
bool isLibraryFile(clang::FileID File, const clang::SourceManager &Sources);
/// Whether it has the name of a function of MPI that takes a datatype.
bool takesMpiData(const clang::FunctionDecl &Function);
/// Empty for operators, constructors and the like.
llvm::StringRef plainName(const clang::NamedDecl &Declared);
/// For a message: `'name'`.
std::string quotedName(const clang::NamedDecl &Declared);
/// The parameter types as text, which is equal for equal signatures.
std::string parameterList(const clang::FunctionDecl &Function);
/// The type arguments of `Declared` and of the templates around it, as text.
std::string typeArgumentsOf(const clang::Decl &Declared);
/// Whether it is a function or class that is written with `template <>`.
bool isExplicitSpecialisation(const clang::Decl &Declared);
/// The declaration as written that a template's function was made from.
const clang::FunctionDecl *patternOf(const clang::FunctionDecl &Function);
/// The outermost template, or specialisation of one, that holds `Declared`.
const clang::NamedDecl *enclosingTemplate(const clang::Decl &Declared);

} // namespace floatclean::typeflow

#endif
