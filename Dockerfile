FROM debian:bookworm
WORKDIR /lazyheap
COPY . .
RUN scripts/quickstart.sh
ENTRYPOINT ["/lazyheap/build/lazyheap"]
