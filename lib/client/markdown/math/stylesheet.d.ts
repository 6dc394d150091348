declare module '*/math.css';
