# The leaderboard service. docs/deploying.md says how to run it.
FROM debian:13

# The compilers stay, since the service compiles each game's .wasm on its first use.
COPY . /src
RUN apt-get update && apt-get install -y --no-install-recommends make \
    && make -C /src install && rm -rf /src /var/lib/apt/lists/*
RUN useradd --system --create-home --home-dir /var/lib/samerun samerun

USER samerun
WORKDIR /var/lib/samerun
VOLUME /var/lib/samerun
EXPOSE 8080
ENTRYPOINT ["samerun"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8080"]
