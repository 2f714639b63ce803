#!/usr/bin/env python3
"""Prints the current weather for a city."""

import json
import sys
import urllib.parse
import urllib.request

SERVICE = "https://api.weather.example/v1/current"


def main() -> None:
    city = sys.argv[1] if len(sys.argv) > 1 else "Lisbon"
    url = f"{SERVICE}?{urllib.parse.urlencode({'city': city})}"
    try:
        with urllib.request.urlopen(url, timeout=5) as response:
            weather = json.load(response)
    except (OSError, ValueError) as problem:
        print(f"No weather for {city}: {problem}")
        return
    print(f"{city}: {weather.get('temperature')} °C, {weather.get('sky')}")


if __name__ == "__main__":
    main()
