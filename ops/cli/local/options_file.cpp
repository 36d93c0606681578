#include "ops/cli/local/options_file.hpp"

#include "daemon/base/system/files.hpp"
#include "daemon/play/kept_options.hpp"

namespace gloam::ops {

protocol::Fields read_options(const std::filesystem::path& data_folder) {
  constexpr std::size_t most_bytes = 1024 * 1024;
  const std::filesystem::path path = data_folder / "options";
  if (!exists(path)) {
    return {};
  }
  try {
    protocol::Fields options = protocol::Fields::decode(daemon::read_file(path, most_bytes));
    if (!daemon::are_options_in_bounds(options)) {
      throw protocol::FormatError("it holds too much");
    }
    return options;
  } catch (const protocol::FormatError& error) {
    throw std::runtime_error(path.string() + " is damaged (" + error.what() +
                             "): remove it to get the default options");
  }
}

void write_options(const std::filesystem::path& data_folder, const protocol::Fields& options) {
  daemon::replace_file(data_folder / "options", options.encode(), 0600);
}

}  // namespace gloam::ops
