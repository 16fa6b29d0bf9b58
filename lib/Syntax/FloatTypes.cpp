#include "floatclean/Syntax/FloatTypes.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace floatclean {
namespace {

constexpr StringRef HalfClasses[] = {
    "__half",        "__nv_bfloat16", "__hip_bfloat16", "hip_bfloat16",
    "__nv_fp8_e4m3", "__nv_fp8_e5m2", "__nv_fp8_e8m0",  "__nv_fp6_e2m3",
    "__nv_fp6_e3m2", "__nv_fp4_e2m1", "Half",           "BFloat16",
    "Float8_e4m3fn", "Float8_e5m2",   "half_t",         "bfloat16_t"};

bool involvesDoubleWithin(QualType Type, unsigned Depth) {
  const clang::Type *Element =
      Type.getNonReferenceType()->getPointeeOrArrayElementType();
  if (isDouble(QualType(Element, 0)) || isDoubleVector(QualType(Element, 0)))
    return true;
  const auto *Record = Element->getAsCXXRecordDecl();
  if (!Record || Depth == 0)
    return false;
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Record))
    for (const TemplateArgument &Argument :
         Instance->getTemplateArgs().asArray())
      if (Argument.getKind() == TemplateArgument::Type &&
          involvesDoubleWithin(Argument.getAsType(), Depth - 1))
        return true;
  // Only the first field counts: a state that merely caches one double, as
  // cuRAND's does, is no double data.
  return !Record->field_empty() &&
         involvesDoubleWithin(Record->field_begin()->getType(), Depth - 1);
}

} // namespace

bool isFloat(QualType Type) {
  return !Type.isNull() && Type->isSpecificBuiltinType(BuiltinType::Float);
}

bool isDouble(QualType Type) {
  return !Type.isNull() &&
         (Type->isSpecificBuiltinType(BuiltinType::Double) ||
          Type->isSpecificBuiltinType(BuiltinType::LongDouble));
}

bool isDoubleVector(QualType Type) {
  const auto *Vector = Type.isNull() ? nullptr : Type->getAs<VectorType>();
  return Vector && isDouble(Vector->getElementType());
}

QualType hipVectorElementOf(QualType Type) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type.getNonReferenceType()->getAsCXXRecordDecl());
  return Class && Class->getName() == "HIP_vector_type"
             ? Class->getTemplateArgs()[0].getAsType()
             : QualType();
}

bool isHalf(QualType Type) {
  if (Type->isHalfType() || Type->isFloat16Type() || Type->isBFloat16Type())
    return true;
  const auto *Record = Type->getAsCXXRecordDecl();
  return Record && Record->getIdentifier() &&
         llvm::is_contained(HalfClasses, Record->getName());
}

QualType elementTypeOf(QualType Type) {
  if (const auto *Array =
          dyn_cast<ConstantArrayType>(Type.getCanonicalType().getTypePtr()))
    return elementTypeOf(
        Array->getElementType().withCVRQualifiers(Type.getCVRQualifiers()));
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || !Class->isAggregate() ||
      !llvm::hasSingleElement(Class->fields()) ||
      !Class->field_begin()->getType()->isConstantArrayType())
    return Type;
  return elementTypeOf(Class->field_begin()->getType().withCVRQualifiers(
      Type.getCVRQualifiers()));
}

bool involvesDouble(QualType Type) {
  return !Type.isNull() && involvesDoubleWithin(Type, /*Depth=*/3);
}

} // namespace floatclean
