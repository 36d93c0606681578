#pragma once

#include <stop_token>
#include <string>

#include "daemon/outward/endpoint.hpp"

namespace gloam::daemon {

/// Posts the JSON that Discord takes.
class Webhook : public Endpoint {
 public:
  Webhook(std::string url, std::stop_token stop) : url_(std::move(url)), stop_(std::move(stop)) {}

  std::string description() const override;
  Answer send(const Announcement& announcement) override;

 private:
  std::string url_;
  std::stop_token stop_;
};

}  // namespace gloam::daemon
