// The peer is installed outside the project, so its own typings are not at hand.
declare module "nodejs-polars";
declare function require(name: string): any;
