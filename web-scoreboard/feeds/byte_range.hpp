#pragma once

#include <cstdint>
#include <string_view>

namespace gloam::web {

/// The part of a body that answers a request.
struct ByteRange {
  enum class Kind { whole, part, unsatisfiable };

  Kind kind = Kind::whole;
  std::int64_t first = 0;
  std::int64_t count = 0;
  bool operator==(const ByteRange&) const = default;
};

/// What a `Range` header selects from a body of this length, by section 14 of RFC 9110. No header,
/// another unit or several ranges select the whole, and a malformed range is unsatisfiable.
ByteRange select_range(std::string_view header, std::int64_t length);

}  // namespace gloam::web
