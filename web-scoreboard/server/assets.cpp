#include "web-scoreboard/server/assets.hpp"

#include <array>

#include "game/protocol/wire/crypto.hpp"
#include "web-scoreboard/screens/runs.hpp"
#include "web-scoreboard/templating/embedded.hpp"

namespace gloam::web {
namespace {

std::string asset_type(std::string_view path) {
  constexpr auto types = std::to_array<std::pair<std::string_view, const char*>>({
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".mjs", "text/javascript; charset=utf-8"},
      {".json", "application/json"},
      {".svg", "image/svg+xml"},
  });
  for (const auto& [ending, type] : types) {
    if (path.ends_with(ending)) {
      return type;
    }
  }
  return "text/plain; charset=utf-8";
}

}  // namespace

Assets::Assets() {
  for (const auto& [path, bytes] : embedded_files()) {
    if (path.starts_with("assets/")) {
      add('/' + std::string(path), bytes);
    }
  }
  add("/assets/palette.css", palette_css());
  // Crawlers would start an engine for every replay, and walk every combination of filters.
  add("/robots.txt",
      "User-agent: *\nDisallow: /*?\nDisallow: /games/*/replay\nDisallow: /engines/\n");
}

void Assets::add(const std::string& path, std::string_view bytes) {
  by_path_[path] = {.content_type = asset_type(path),
                    .bytes = std::string(bytes),
                    .tag = '"' + protocol::to_hex(protocol::digest(bytes)).substr(0, 16) + '"'};
}

std::optional<Response> Assets::find(const Request& request) const {
  const auto found = by_path_.find(request.path);
  if (found == by_path_.end()) {
    return std::nullopt;
  }
  const Asset& asset = found->second;
  if (request.header("if-none-match").find(asset.tag) != std::string::npos) {
    return Response{.status = 304, .headers = {{"ETag", asset.tag}}};
  }
  return Response{
      .content_type = asset.content_type, .body = asset.bytes, .headers = {{"ETag", asset.tag}}};
}

}  // namespace gloam::web
