// Checks every property against MPFR, and prints the largest error of each.
//
//     accuracy SAMPLES [SEED]

#include "properties.h"

#include <cstdio>

namespace {

class big_float {
public:
  explicit big_float(mpfr_prec_t bits) { mpfr_init2(value, bits); }
  /// 300 bits hold any two floats' sum.
  explicit big_float(real a) : big_float(mpfr_prec_t{300}) {
    mpfr_set_flt(value, a.y, nearest);
    if (a.x != 0)
      mpfr_add_d(value, value, a.x, nearest);
  }
  big_float(const big_float &) = delete;
  ~big_float() { mpfr_clear(value); }

  mpfr_t value;
};

bool is_well_formed(real a) {
  return std::isfinite(a.y) ? a.y + a.x == a.y : a.x == 0;
}

/// In u^2; infinite where a result is of the wrong kind altogether.
double error_of(const property &p, const operands &in, real result) {
  big_float truth(mpfr_prec_t{p.bound == 0 ? 300 : 100});
  p.truth(truth.value, big_float(in.a).value, big_float(in.b).value,
          big_float(in.c).value);
  const float expected = mpfr_get_flt(truth.value, nearest);
  if (!is_well_formed(result))
    return INFINITY;
  if (std::isnan(expected))
    return std::isnan(result.y) ? 0 : INFINITY;
  if (std::isinf(expected) || mpfr_zero_p(truth.value))
    return result.y == expected &&
                   std::signbit(result.y) == std::signbit(expected)
               ? 0
               : INFINITY;
  if (!std::isfinite(result.y))
    return INFINITY;

  const double size =
      std::max(std::fabs(mpfr_get_d(truth.value, nearest)), p.least);
  mpfr_sub(truth.value, truth.value, big_float(result).value, nearest);
  return std::fabs(mpfr_get_d(truth.value, nearest)) / size * 0x1p48;
}

/// Every pair of special values, with a third that varies.
std::vector<operands> special_operands(float largest) {
  std::vector<real> values;
  for (const float value : {0.0f, 0x1p-100f, 0.5f, 1.0f, 2.0f, 3.0f, 200.0f,
                            0x1p100f, 0x1.8p127f, INFINITY, NAN}) {
    if (largest != no_specials && (value <= largest || !std::isfinite(value)))
      values.insert(values.end(), {value, -value});
  }
  std::vector<operands> inputs;
  for (const real a : values)
    for (const real b : values)
      inputs.push_back({a, b, values[inputs.size() % (values.size() - 1)]});
  return inputs;
}

bool holds(const property &p, int samples, unsigned seed) {
  std::vector<operands> inputs = special_operands(p.largest_special);
  sampler source(seed);
  for (int i = 0; i < samples; ++i)
    inputs.push_back(p.draw(source));

  const std::vector<real> results = evaluate(p.op, inputs);
  double largest = 0;
  size_t worst = 0;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const double error = error_of(p, inputs[i], results[i]);
    if (error > largest) {
      largest = error;
      worst = i;
    }
  }

  std::printf("%-24s %6.2f of %5.2f\n", p.name, largest, p.bound);
  if (largest <= p.bound)
    return true;
  const operands &in = inputs[worst];
  std::printf("  FAILED for a = %a%+a, b = %a%+a, c = %a%+a: %a%+a\n", in.a.y,
              in.a.x, in.b.y, in.b.x, in.c.y, in.c.x, results[worst].y,
              results[worst].x);
  return false;
}

} // namespace

int main(int argc, char **argv) {
  if (argc < 2) {
    std::fputs("usage: accuracy SAMPLES [SEED]\n", stderr);
    return 2;
  }
  const int samples = std::stoi(argv[1]);
  const unsigned seed = argc > 2 ? std::stoul(argv[2]) : 1;
  std::printf("largest error and its bound, in 2^-48; %d samples, seed %u\n",
              samples, seed);
  int failures = 0;
  for (const property &p : properties)
    failures += holds(p, samples, seed) ? 0 : 1;
  std::printf("%d failed\n", failures);
  return failures == 0 ? 0 : 1;
}
