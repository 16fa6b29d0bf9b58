#include "Opcodes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean::verify::amd {

/// The first part that an opcode has decides.
constexpr std::pair<StringRef, Fp64Role> RolesByPart[] = {
    {"_atomic_", Fp64Role::Other},
    {"ds_", Fp64Role::Other},
    {"mfma", Fp64Role::Other},
    {"cvt_f64_f32", Fp64Role::FloatConversion},
    {"cvt_f32_f64", Fp64Role::FloatConversion},
    {"_cvt_", Fp64Role::IntConversion},
    {"_rcp_", Fp64Role::DivideSeed},
    {"_rsq_", Fp64Role::SqrtSeed},
    {"_sqrt_", Fp64Role::SqrtSeed},
    {"_add_", Fp64Role::Add},
    {"_mul_", Fp64Role::Multiply},
    {"_fma", Fp64Role::MultiplyAdd}};

constexpr std::pair<StringRef, unsigned> BytesByPart[] = {
    {"dwordx4", 16}, {"b128", 16}, {"xyzw", 16}, {"dwordx3", 12}, {"b96", 12},
    {"dwordx2", 8},  {"_x2", 8},   {"64", 8},    {"byte", 1},     {"8", 1},
    {"dword", 4},    {"32", 4},    {"short", 2}, {"16", 2}};

static bool hasAny(StringRef Opcode, std::initializer_list<StringRef> Parts) {
  return any_of(Parts, [&](StringRef Part) { return Opcode.contains(Part); });
}

static bool isVectorMemory(StringRef Opcode) {
  return is_contained(
      {"global", "flat", "buffer", "tbuffer", "scratch", "ds", "image"},
      Opcode.split('_').first);
}

OpKind kindOf(const Instruction &I) {
  StringRef Opcode = I.Opcode;
  if (isVectorMemory(Opcode)) {
    if (hasAny(Opcode,
               {"load", "read", "sample", "gather", "permute", "swizzle"}))
      return OpKind::Load;
    return I.Operands.contains('v') ? OpKind::Store : OpKind::Other;
  }
  // The scalar unit works beside the vector unit.
  if (!Opcode.starts_with("v_"))
    return OpKind::Other;
  if (hasAny(Opcode, {"mfma", "wmma", "smfmac"}))
    return OpKind::Tensor;
  if (Opcode.contains("_f64"))
    return Opcode.contains("_cvt_") ? OpKind::Convert64 : OpKind::Fp64;
  if (hasAny(Opcode,
             {"v_rcp", "v_rsq", "v_sqrt", "v_exp", "v_log", "v_sin", "v_cos"}))
    return OpKind::Sfu;
  if (Opcode.contains("_f32"))
    return hasAny(Opcode, {"_cmp", "_min", "_max", "_med"})
               ? OpKind::Fp32Compare
               : OpKind::Fp32;
  if (Opcode.contains("f16"))
    return OpKind::Half;
  // A move takes the vector unit as long as an addition does.
  return hasAny(Opcode, {"mul_lo", "mul_hi", "u64_u32", "i64_i32"})
             ? OpKind::IntMultiply
             : OpKind::Int;
}

std::optional<Fp64Role> fp64RoleOf(const Instruction &I) {
  if (!I.Opcode.contains("_f64"))
    return std::nullopt;
  for (auto [Part, Role] : RolesByPart)
    if (I.Opcode.contains(Part))
      return Role;
  // Roundings and the steps of a division cost what a comparison does.
  return Fp64Role::Compare;
}

bool convertsDouble(const Instruction &I) {
  return kindOf(I) == OpKind::Convert64;
}

bool widensToDouble(const Instruction &I) {
  return I.Opcode.starts_with("v_cvt_f64");
}

bool isMove(const Instruction &I) {
  return hasAny(I.Opcode, {"_mov_b", "s_movk_", "v_accvgpr_"});
}

bool isCall(const Instruction &I) { return I.Opcode == "s_swappc_b64"; }

bool isAtomic(const Instruction &I) {
  return hasAny(I.Opcode, {"_atomic_", "ds_cmpst"});
}

bool accessesGlobalMemory(const Instruction &I) {
  // Before gfx940, `buffer_` instructions reach the stack.
  return I.Opcode.starts_with("global_") || I.Opcode.starts_with("flat_");
}

unsigned accessBytes(const Instruction &I) {
  // These take two elements at once.
  unsigned Count = hasAny(I.Opcode, {"read2", "write2", "2addr"}) ? 2 : 1;
  // A stride of 64 is no width.
  StringRef Type = I.Opcode;
  Type = Type.contains("st64_")       ? Type.split("st64_").second
         : Type.contains("stride64_") ? Type.split("stride64_").second
                                      : Type;
  for (auto [Part, Bytes] : BytesByPart)
    if (Type.contains(Part))
      return Count * Bytes;
  return 4;
}

} // namespace floatclean::verify::amd
