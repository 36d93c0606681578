#include "daemon/base/system/descriptor.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

namespace gloam::daemon {

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    close(number_);
  }
}

void throw_errno(const std::string& action) {
  throw std::system_error(errno, std::generic_category(), action);
}

int checked(long result, const std::string& action) {
  if (result < 0) {
    throw_errno(action);
  }
  return static_cast<int>(result);
}

void write_all(int descriptor, std::string_view bytes, const std::string& action) {
  while (!bytes.empty()) {
    bytes.remove_prefix(
        checked(TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size())), action));
  }
}

std::string read_all(int descriptor, std::size_t most_bytes, const std::string& action) {
  std::string bytes;
  std::array<char, 65536> piece;
  while (bytes.size() <= most_bytes) {
    const std::size_t wanted = std::min(piece.size(), most_bytes + 1 - bytes.size());
    const int count = checked(TEMP_FAILURE_RETRY(read(descriptor, piece.data(), wanted)), action);
    if (count == 0) {
      break;
    }
    bytes.append(piece.data(), count);
  }
  return bytes;
}

void raise_descriptor_limit() {
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
}

}  // namespace gloam::daemon
