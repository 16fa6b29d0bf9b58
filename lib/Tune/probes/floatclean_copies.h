// Records the buffers that a program copies back from the device, as doubles,
// in the file that $FLOATCLEAN_COPIES names. `floatclean tune` puts it into its
// copy of a project, and wraps each call and its arguments:
//
//   fc_done("...", cudaMemcpy((void *)fc_to(host), device, fc_bytes(n), ...))
//
// It names nothing of CUDA's, so it can come before CUDA's headers. It is
// C++11, and its names have a prefix, since the project's macros are in force.
// FLOATCLEAN_FIELDS lists the fields that the project's structs have.

#ifndef FLOATCLEAN_COPIES_H
#define FLOATCLEAN_COPIES_H
#pragma GCC system_header

extern "C++" {
#include <map>
#include <stdio.h>
#include <stdlib.h>
#include <string>
#include <type_traits>
#include <vector>

namespace floatclean_copies {

/// The numbers of one copy, by field.
typedef std::map<std::string, std::vector<double>> fc_fields;

/// A larger buffer is sampled evenly.
const size_t fc_most_elements = size_t(1) << 22;
/// Of one call in the source, these first copies are recorded, and the last.
const size_t fc_first_calls = 32, fc_first_numbers = size_t(1) << 23;

/// The elements of a buffer, or one field of each.
struct fc_view {
  const std::vector<size_t> &fc_offsets;
  std::string fc_path;
  fc_fields &fc_into;
};

template <class Fc> void fc_read(const Fc &fc_first, fc_view fc_all);

#define FLOATCLEAN_FIELD(name)                                                 \
  template <class Fc>                                                          \
  auto fc_read_##name(const Fc &fc_first, fc_view fc_all, int)                 \
      -> decltype(void(&fc_first.name), void(sizeof fc_first.name)) {          \
    fc_all.fc_path += fc_all.fc_path.empty() ? #name : "." #name;              \
    fc_read(fc_first.name, fc_all);                                            \
  }                                                                            \
  template <class Fc> void fc_read_##name(const Fc &, const fc_view &, long) {}
FLOATCLEAN_FIELDS
#undef FLOATCLEAN_FIELD

/// A complex number is an array of its two parts.
template <class Fc>
auto fc_read_fields(const Fc &fc_first, fc_view fc_all, int)
    -> decltype(void(fc_first.imag()), void(typename Fc::value_type())) {
  fc_read(reinterpret_cast<const typename Fc::value_type(&)[2]>(fc_first),
          fc_all);
}

template <class Fc>
void fc_read_fields(const Fc &fc_first, fc_view fc_all, long) {
#define FLOATCLEAN_FIELD(name) fc_read_##name(fc_first, fc_all, 0);
  FLOATCLEAN_FIELDS
#undef FLOATCLEAN_FIELD
}

template <class Fc>
void fc_read_as(const Fc &fc_first, fc_view fc_all, std::false_type) {
  fc_read_fields(fc_first, fc_all, 0);
}

template <class Fc, size_t FcCount>
void fc_read_as(const Fc (&fc_first)[FcCount], fc_view fc_all,
                std::false_type) {
  for (const Fc &fc_each : fc_first)
    fc_read(fc_each, fc_all);
}

template <class Fc>
void fc_read_as(const Fc &fc_first, fc_view fc_all, std::true_type) {
  std::vector<double> &fc_values = fc_all.fc_into[fc_all.fc_path];
  for (size_t fc_offset : fc_all.fc_offsets)
    fc_values.push_back(
        double(*(const Fc *)((const char *)&fc_first + fc_offset)));
}

/// Reads `fc_first`, and the same part of each other element. Single bytes may
/// be pieces of anything, and are left out.
template <class Fc> void fc_read(const Fc &fc_first, fc_view fc_all) {
  fc_read_as(fc_first, fc_all,
             std::integral_constant<
                 bool, (std::is_constructible<double, const Fc &>::value &&
                        sizeof(Fc) > 1)>());
}

/// The arguments of the call that is under way.
struct fc_call {
  const char *fc_start;
  void (*fc_reader)(const fc_call &, fc_fields &);
  size_t fc_bytes, fc_rows, fc_pitch;
  bool fc_is_elsewhere;
};

inline fc_call &fc_pending() {
  static thread_local fc_call fc_current;
  return fc_current;
}

template <class Fc>
void fc_read_call(const fc_call &fc_made, fc_fields &fc_into) {
  size_t fc_columns = fc_made.fc_bytes / sizeof(Fc);
  size_t fc_count = fc_columns * (fc_made.fc_pitch ? fc_made.fc_rows : 1);
  // An odd step does not fall in with the rows of a grid.
  size_t fc_step = (fc_count + fc_most_elements - 1) / fc_most_elements | 1;
  std::vector<size_t> fc_offsets;
  for (size_t fc_at = 0; fc_at < fc_count; fc_at += fc_step)
    fc_offsets.push_back(fc_at / fc_columns * fc_made.fc_pitch +
                         fc_at % fc_columns * sizeof(Fc));
  fc_read(*(const Fc *)fc_made.fc_start, fc_view{fc_offsets, "", fc_into});
}

/// Raw memory is not recorded.
inline void fc_aim(const volatile void *, long) {}

template <class Fc>
auto fc_aim(Fc *fc_host, int) -> decltype(void(sizeof(Fc))) {
  typedef
      typename std::remove_cv<typename std::remove_all_extents<Fc>::type>::type
          fc_element;
  fc_pending().fc_start = (const char *)fc_host;
  fc_pending().fc_reader = fc_read_call<fc_element>;
}

template <class Fc> Fc *fc_to(Fc *fc_host) {
  fc_aim(fc_host, 0);
  return fc_host;
}
/// For a class that converts to a pointer.
template <class Fc, class = typename std::enable_if<std::is_class<
                        typename std::decay<Fc>::type>::value>::type>
Fc &&fc_to(Fc &&fc_host) {
  return static_cast<Fc &&>(fc_host);
}

inline size_t fc_bytes(size_t fc_value) {
  return fc_pending().fc_bytes = fc_value;
}
inline size_t fc_rows(size_t fc_value) {
  return fc_pending().fc_rows = fc_value;
}
inline size_t fc_pitch(size_t fc_value) {
  return fc_pending().fc_pitch = fc_value;
}

template <class Fc> Fc fc_kind(Fc fc_value) {
  const int fc_device_to_host = 2;
  fc_pending().fc_is_elsewhere = int(fc_value) != fc_device_to_host;
  return fc_value;
}

class fc_recorder {
public:
  ~fc_recorder() {
    for (const auto &fc_each : fc_sites)
      fc_write(fc_each.first, 0, fc_each.second.fc_last);
    if (fc_file)
      fclose(fc_file);
    fc_file = nullptr;
  }

  bool fc_is_on() const { return fc_file != nullptr; }

  void fc_add(const char *fc_name, const fc_call &fc_made) {
    fc_fields fc_found;
    fc_made.fc_reader(fc_made, fc_found);
    flockfile(fc_file);
    fc_site &fc_here = fc_sites[fc_name];
    if (++fc_here.fc_calls <= fc_first_calls &&
        fc_here.fc_numbers < fc_first_numbers)
      fc_here.fc_numbers += fc_write(fc_name, fc_here.fc_calls, fc_found);
    else
      fc_here.fc_last.swap(fc_found);
    funlockfile(fc_file);
  }

private:
  struct fc_site {
    size_t fc_calls = 0, fc_numbers = 0;
    fc_fields fc_last;
  };

  size_t fc_write(const std::string &fc_name, size_t fc_number,
                  const fc_fields &fc_all) {
    size_t fc_total = 0;
    for (const auto &fc_each : fc_all) {
      unsigned long long fc_head[] = {fc_number,
                                      fc_each.second.size() * sizeof(double)};
      fprintf(fc_file, "%s%c%s%c", fc_name.c_str(), 0, fc_each.first.c_str(),
              0);
      fwrite(fc_head, sizeof fc_head, 1, fc_file);
      fc_total += fwrite(fc_each.second.data(), sizeof(double),
                         fc_each.second.size(), fc_file);
    }
    fflush(fc_file);
    return fc_total;
  }

  /// Of several MPI ranks only the first records, since they share the file.
  static FILE *fc_open() {
    for (const char *fc_variable :
         {"OMPI_COMM_WORLD_RANK", "PMI_RANK", "SLURM_PROCID"})
      if (getenv(fc_variable) && atoi(getenv(fc_variable)) != 0)
        return nullptr;
    const char *fc_path = getenv("FLOATCLEAN_COPIES");
    return fc_path ? fopen(fc_path, "ab") : nullptr;
  }

  FILE *fc_file = fc_open();
  std::map<std::string, fc_site> fc_sites;
};

inline fc_recorder &fc_the_recorder() {
  static fc_recorder fc_only;
  return fc_only;
}

/// `fc_wait` waits for an asynchronous copy.
template <class Fc>
Fc fc_done(const char *fc_name, Fc fc_status, Fc (*fc_wait)() = nullptr) {
  fc_call fc_made = fc_pending();
  fc_pending() = fc_call();
  if (fc_the_recorder().fc_is_on() && fc_made.fc_reader &&
      !fc_made.fc_is_elsewhere && int(fc_status) == 0 &&
      (!fc_wait || int(fc_wait()) == 0))
    fc_the_recorder().fc_add(fc_name, fc_made);
  return fc_status;
}

} // namespace floatclean_copies
}

#endif
