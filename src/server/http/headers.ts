import helmet from '@fastify/helmet';
import type { FastifyInstance } from 'fastify';

/** Nothing loads from another site but the pictures that a card list names, and no script runs but our own files. */
export async function addSecurityHeaders(app: FastifyInstance): Promise<void> {
  await app.register(helmet, {
    contentSecurityPolicy: {
      // The defaults include upgrade-insecure-requests, which blanks the page on plain HTTP under a host name.
      useDefaults: false,
      directives: {
        defaultSrc: ["'none'"],
        scriptSrc: ["'self'"],
        workerSrc: ["'self'"],
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", 'data:', 'blob:', 'https:'],
        fontSrc: ["'self'", 'data:'],
        connectSrc: ["'self'", 'data:', 'blob:'],
        frameSrc: ['blob:'],
        objectSrc: ['blob:'],
        manifestSrc: ["'self'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    // Whether a name is for ever HTTPS is its owner's choice, and would bind every other service on it.
    strictTransportSecurity: false,
    // Browsers ignore these two on plain HTTP under a host name, and complain in the console.
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    // Under no-referrer some browsers send `Origin: null` with our own writes.
    referrerPolicy: { policy: 'same-origin' },
  });
}
