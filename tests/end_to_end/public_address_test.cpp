#include <catch2/catch.hpp>

#include <regex>

#include "tests/support/fixtures/server.hpp"

namespace gloam::test {
namespace {

/// The real nginx with ops/examples/nginx.conf. It takes the site's port on two other loopback
/// addresses, where that is known to be free.
class ExampleNginx {
 public:
  explicit ExampleNginx(int web_port) : port_(std::to_string(web_port)) {
    REQUIRE(
        run({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
             "-nodes", "-subj", "/CN=gloam.example", "-addext", "subjectAltName=DNS:gloam.example",
             "-keyout", scratch_ / "privkey.pem", "-out", scratch_ / "fullchain.pem"})
            .status == 0);
    std::string site = contents_of(source_folder() / "ops/examples/nginx.conf");
    const auto replace = [&](const char* pattern, const std::string& text) {
      REQUIRE(std::regex_search(site, std::regex(pattern)));
      site = std::regex_replace(site, std::regex(pattern), text);
    };
    replace("127.0.0.1:8080", "127.0.0.1:" + port_);
    replace("listen 443", "listen " + secure_address());
    replace("listen 80", "listen 127.0.0.3:" + port_);
    replace(R"(listen \[::\].*)", "");
    replace("/etc/letsencrypt/live/gloam.example/", scratch_ / "");
    const std::string file = scratch_.write("nginx.conf", R"(
      daemon off; master_process off; pid pid; events {}
      http {
        access_log off; client_body_temp_path t; proxy_temp_path t;
        fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    )" + site + '}');
    nginx_.emplace(Words{"/usr/sbin/nginx", "-e", "stderr", "-p", scratch_ / "", "-c", file});
    // nginx writes its pid file once it listens.
    REQUIRE(
        eventually([&] { return std::filesystem::exists(scratch_ / "pid") || nginx_->status(); }));
    INFO(nginx_->errors());
    REQUIRE_FALSE(nginx_->status());
  }

  std::string secure_address() const { return "127.0.0.2:" + port_; }
  std::string certificate() const { return scratch_ / "fullchain.pem"; }

  /// Returns the answer's head and body.
  std::string visit(const std::string& url, const Words& options = {}) const {
    return run(Words{"curl", "--disable", "--silent", "--include", "--noproxy", "*", "--max-time",
                     "60", "--cacert", certificate(), "--connect-to", ":443:" + secure_address(),
                     "--connect-to", ":80:127.0.0.3:" + port_, url} +
               options)
        .output;
  }

 private:
  Scratch scratch_;
  std::string port_;
  std::optional<Process> nginx_;
};

Words settings_behind_nginx() {
  return {"--set", "web.url=https://gloam.example", "--set", "web.proxies=127.0.0.1"};
}

}  // namespace

TEST_CASE("ssh-audit finds no failing algorithm") {
  const Server server({"--set", "ssh.make_rsa_key=true"});
  const Ran audit =
      run({"ssh-audit", "--no-colors", "--port", std::to_string(server.port()), "127.0.0.1"});
  INFO(audit.output << audit.errors);
  // ssh-audit exits with 2 for warnings, and 3 for failures.
  CHECK((audit.status == 0 || audit.status == 2));
  CHECK_FALSE(contains(audit.output, "[fail]"));
  for (const char* const offer :
       {"(kex) curve25519-sha256", "(key) ssh-ed25519", "(key) rsa-sha2-256",
        "(enc) aes128-gcm@openssh.com", "(enc) aes256-gcm@openssh.com",
        "(mac) hmac-sha2-256-etm@openssh.com", "(kex) kex-strict-s-v00@openssh.com"}) {
    CHECK(contains(audit.output, offer));
  }
}

TEST_CASE("the example for nginx carries pages and the browser's terminal over TLS") {
  const Server server(settings_behind_nginx());
  const ExampleNginx nginx(server.web_port());
  CHECK_THAT(nginx.visit("https://gloam.example/scores"),
             Catch::StartsWith("HTTP/1.1 200") && Catch::Contains("</html>"));
  CHECK_THAT(nginx.visit("https://gloam.example/metrics", {"--header", "Host: localhost"}),
             Catch::StartsWith("HTTP/1.1 403"));
  CHECK_THAT(nginx.visit("http://gloam.example/play"),
             Catch::Contains("Location: https://gloam.example/play"));

  const Process tab(
      {"openssl", "s_client", "-quiet", "-verify_return_error", "-CAfile", nginx.certificate(),
       "-connect", nginx.secure_address()},
      "GET /socket/play?columns=80&rows=24 HTTP/1.1\r\nHost: gloam.example\r\n"
      "Origin: https://gloam.example\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n");
  CHECK(eventually([&] { return contains(tab.output(), "Register"); }));
  CHECK_THAT(tab.output(), Catch::StartsWith("HTTP/1.1 101"));
}

TEST_CASE("behind the example for nginx each visitor counts as its true address") {
  const Server server(settings_behind_nginx() + Words{"--set", "limits.spare_loopback=false",
                                                      "--set", "limits.web_requests_per_minute=3"});
  const ExampleNginx nginx(server.web_port());
  const std::string page = "https://gloam.example/scores";
  bool is_limited = false;
  for (int guise = 1; guise <= 20 && !is_limited; ++guise) {
    is_limited = nginx
                     .visit(page, {"--interface", "127.0.0.8", "--header",
                                   "X-Forwarded-For: 192.0.2." + std::to_string(guise)})
                     .starts_with("HTTP/1.1 429");
  }
  CHECK(is_limited);
  CHECK_THAT(nginx.visit(page, {"--interface", "127.0.0.9"}), Catch::StartsWith("HTTP/1.1 200"));
}

}  // namespace gloam::test
