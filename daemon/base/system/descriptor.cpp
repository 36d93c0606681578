#include "daemon/base/system/descriptor.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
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

Descriptor memory_file(std::string_view contents) {
  const std::string action = "cannot hold a file in memory";
  Descriptor file(checked(memfd_create("file", MFD_CLOEXEC), action));
  write_all(file.get(), contents, action);
  return file;
}

std::string read_memory_file(const Descriptor& file) {
  const std::string action = "cannot read a file in memory";
  struct stat status {};
  checked(fstat(file.get(), &status), action);
  std::string contents(status.st_size, '\0');
  contents.resize(checked(pread(file.get(), contents.data(), contents.size(), 0), action));
  return contents;
}

void raise_descriptor_limit() {
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
}

}  // namespace gloam::daemon
