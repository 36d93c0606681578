#include "web-scoreboard/http/target.hpp"

#include <boost/locale/encoding_utf.hpp>
#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <boost/url/url_view.hpp>

#include <algorithm>

#include "daemon/base/system/text.hpp"

namespace gloam::web {
namespace {

namespace urls = boost::urls;

// Browsers send these as they were typed, although RFC 3986 wants them encoded.
constexpr auto as_typed = urls::grammar::lut_chars("\"<>[\\]^`{|}");

std::string with_typed_characters_encoded(std::string_view target) {
  std::string encoded;
  for (const char character : target) {
    const bool needs_encoding = as_typed(character) || static_cast<unsigned char>(character) > 0x7f;
    encoded += needs_encoding ? percent_encoded({&character, 1}) : std::string(1, character);
  }
  return encoded;
}

void require_text(const std::string& bytes, const std::string& what) {
  namespace conv = boost::locale::conv;
  try {
    const std::u32string characters = conv::utf_to_utf<char32_t>(bytes, conv::stop);
    const auto is_control = [](char32_t code) {
      return code < 0x20 || (code >= 0x7f && code < 0xa0);
    };
    if (std::ranges::any_of(characters, is_control)) {
      throw HttpError(400, what + " holds a control character");
    }
  } catch (const conv::conversion_error&) {
    throw HttpError(400, what + " is not UTF-8");
  }
}

// Boost.URL 1.81 breaks its own assertions on some other addresses, such as `a:?`.
bool has_web_scheme(std::string_view address) {
  const std::string start = daemon::lower_case(address.substr(0, 8));
  return start.starts_with("http://") || start.starts_with("https://");
}

// Forms send a space as a plus, so a plus that was encoded must stay one.
std::string form_decoded(urls::pct_string_view encoded) {
  urls::encoding_opts options;
  options.space_as_plus = true;
  return encoded.decode(options);
}

}  // namespace

std::string percent_encoded(std::string_view text) {
  return urls::encode(text, urls::unreserved_chars);
}

void read_target(std::string_view target, Request& request) {
  const std::string encoded = with_typed_characters_encoded(target);
  if (!encoded.starts_with('/') && !has_web_scheme(encoded)) {
    throw HttpError(400, "the address is malformed; it must begin with /");
  }
  const auto address = encoded.starts_with('/') ? urls::parse_origin_form(encoded)
                                                : urls::parse_absolute_uri(encoded);
  if (!address) {
    throw HttpError(400, "the address is malformed; a percent sign in it must be written as %25");
  }
  const std::string path = address->path();
  request.path = daemon::printable(path);  // The path decides the format of any error below.
  require_text(path, "the path");
  request.path = path.empty() ? "/" : path;

  Query::Entries entries;
  for (const auto& parameter : address->encoded_params()) {
    std::string name = form_decoded(parameter.key);
    std::string value(daemon::trimmed(form_decoded(parameter.value)));
    require_text(name, "a parameter's name");
    require_text(value, "the parameter " + daemon::in_quotes(name));
    if (!name.empty()) {
      entries.emplace_back(std::move(name), std::move(value));
    }
  }
  request.query = Query(std::move(entries));
}

std::optional<Origin> Origin::parse(std::string_view text) {
  if (!has_web_scheme(text)) {
    return std::nullopt;
  }
  const std::string lower = daemon::lower_case(text);
  const auto address = urls::parse_absolute_uri(lower);
  if (!address || address->has_userinfo() || address->has_query() ||
      address->encoded_path().size() > 1) {
    return std::nullopt;
  }
  // Pages show the host in commands to copy, so it may hold nothing that a shell would act on.
  const std::string host(address->encoded_host());
  if (host.empty() || host.size() > 255 || host.starts_with('-') ||
      host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:[]") != std::string::npos) {
    return std::nullopt;
  }
  const std::string port(address->port());
  const bool is_usual = port.empty() || port == (address->scheme() == "http" ? "80" : "443");
  return Origin{.scheme = address->scheme(), .authority = is_usual ? host : host + ':' + port};
}

}  // namespace gloam::web
