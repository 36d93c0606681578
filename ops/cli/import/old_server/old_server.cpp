#include "ops/cli/import/old_server/old_server.hpp"

#include <fmt/core.h>

#include <vector>

#include "daemon/base/system/text.hpp"

namespace gloam::ops {
namespace {

std::filesystem::path accounts_file_in(const std::filesystem::path& folder) {
  const std::filesystem::path real = canonical(folder);
  std::vector<std::string> found;
  for (const char* const place : {"", "dgldir", "dgldir/data", "data"}) {
    for (const char* const name : {"dgamelaunch.db", "dgl-login"}) {
      const std::filesystem::path file = real / place / name;
      // A server with SQLite often has an empty flat file too.
      if (is_regular_file(file) && canonical(file) == file && file_size(file) > 0) {
        found.push_back(file);
      }
    }
  }
  if (found.size() != 1) {
    throw std::runtime_error(
        found.empty()
            ? fmt::format("{0} is a folder with no dgamelaunch.db or dgl-login in the usual "
                          "places: name the file of accounts, and add --root {0}",
                          folder.string())
            : "name the file of accounts that is in use, since there are several: " +
                  daemon::joined(found, ", "));
  }
  return found.front();
}

std::optional<std::filesystem::path> root_around(const std::filesystem::path& folder) {
  if (is_directory(folder / "dgldir")) {
    return folder;
  }
  for (const std::filesystem::path& inner : {folder, folder.parent_path()}) {
    if (inner.filename() == "dgldir") {
      return inner.parent_path();
    }
  }
  return std::nullopt;
}

}  // namespace

OldServer find_old_server(const std::filesystem::path& path,
                          const std::optional<std::string>& root) {
  OldServer server{.accounts = path};
  if (is_directory(path)) {
    server = {accounts_file_in(path), root_around(canonical(path)).value_or(canonical(path))};
  } else if (is_regular_file(path)) {
    server.root = root_around(canonical(absolute(path).parent_path()));
  }
  if (root) {
    server.root = *root;
  }
  return server;
}

}  // namespace gloam::ops
