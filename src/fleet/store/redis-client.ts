// The build keeps the client in a file of its own, which is loaded only when Redis is configured.
export { Redis } from 'ioredis';
